"""Build small texts and resolve their characters. Candidates count as names, so no tagger runs."""

from collections import Counter, defaultdict

from novel_topology.characters.context import MentionContext
from novel_topology.characters.resolution import resolve_characters
from novel_topology.lang.registry import get_language
from novel_topology.ner.candidates import find_candidate_spans
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.spelling import group_by_name, make_mentions
from novel_topology.text.document import TokenizedDocument
from novel_topology.text.tokenization import tokenize

# Longer than `SCENE_WINDOW`, and without a name.
SCENE_SEPARATOR = "so the days went by, and it rained on the hill. " * 30


def join_scenes(*passages):
    """Return a text in which each passage is a separate scene."""
    return SCENE_SEPARATOR.join(f"{passage} " for passage in passages)


def make_sentences(*forms):
    """Return one sentence of narration for each surface form."""
    return "".join(f"At last {form} came in. " for form in forms)


def find_candidates(document):
    """Return the spans of each candidate for a person's name."""
    spans = find_candidate_spans(document, CapitalizationModel(document), is_person=True)
    return group_by_name(document, spans)


def resolve_text(text, name_words, language="en"):
    """Resolve the candidates that consist only of the space-separated `name_words`."""
    document = TokenizedDocument(text, get_language(language))
    accepted_words = set(tokenize(name_words))
    mentions = [
        mention
        for mention in make_mentions(document, find_candidates(document))
        if accepted_words.issuperset(tokenize(mention.name))
    ]
    return resolve_characters(MentionContext(document), mentions)


def count_forms(text, name_words, language="en"):
    """Return the count of each surface form, by character."""
    form_counts = defaultdict(Counter)
    for mention in resolve_text(text, name_words, language):
        form_counts[mention.character][mention.form] += 1
    return dict(form_counts)


def cluster_forms(text, name_words):
    """Return the sorted list of each character's sorted surface forms."""
    return sorted(sorted(forms) for forms in count_forms(text, name_words).values())
