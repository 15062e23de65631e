"""Find the mentions in a cleaned text."""

from collections import defaultdict
from contextlib import nullcontext
from typing import NamedTuple

from novel_topology.characters.context import MentionContext
from novel_topology.characters.mentions import Mention
from novel_topology.characters.resolution import resolve_characters
from novel_topology.lang.language import Language
from novel_topology.ner.candidates import find_candidate_spans
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.exhaustive import find_tagged_spans
from novel_topology.ner.garbage_collection import pause_garbage_collection
from novel_topology.ner.related_names import find_related_names
from novel_topology.ner.sampling import sample_evenly
from novel_topology.ner.spelling import SpansByName, group_by_name, make_mentions
from novel_topology.ner.suitability import (
    check_capitals,
    check_language,
    check_nouns,
    check_vocabulary,
)
from novel_topology.ner.survey import run_survey
from novel_topology.ner.tagger import Tagger, normalize_entity_type
from novel_topology.settings import Ner
from novel_topology.text.document import Span, TokenizedDocument
from novel_topology.text.speech import is_first_person
from novel_topology.text.tokenization import tokenize

_EXCERPTS_PER_CHARACTER = 3
_EXCERPT_WIDTH = 7


class TaggingResult(NamedTuple):
    """What NER found in one book.

    Attributes
    ----------
    mentions : list of Mention
        Sorted by position.
    contexts : dict of str to list of str
        Up to three excerpts for each of the `ner.names` most frequent characters.
    first_person : bool
        Whether the book is narrated in the first person.
    """

    mentions: list[Mention]
    contexts: dict[str, list[str]]
    first_person: bool = False


def find_mentions(text: str, language: Language, tagger: Tagger, ner: Ner) -> TaggingResult:
    """Find the names in a text, and resolve them to characters.

    Parameters
    ----------
    text : str
        A cleaned text. Its line breaks do not affect the result.
    language : Language
    tagger : Tagger
    ner : Ner
        The survey mode keeps the `ner.names` most frequent names, with ties in alphabetical
        order, and the exhaustive mode keeps all. `ner.precision` affects only the speed.

    Returns
    -------
    TaggingResult

    Raises
    ------
    InputError
        If the model does not tag `ner.entity`, or cannot read this text.
    """
    entity = normalize_entity_type(ner.entity)
    tagger.require_entity(entity)
    # With PyTorch imported, one full collection takes a third as long as a survey.
    with pause_garbage_collection() if ner.mode == "survey" else nullcontext():
        document = TokenizedDocument(text, language)
        accepted, related = _find_names(document, tagger, ner, entity)
        mentions = make_mentions(document, accepted)
        context = MentionContext(document)
        if entity == "PER":
            mentions = resolve_characters(context, mentions, make_mentions(document, related))
        else:
            mentions = [
                mention._replace(character=mention.name, form=mention.name) for mention in mentions
            ]
        excerpts = _collect_excerpts(document, mentions, ner.names)
        return TaggingResult(mentions, excerpts, is_first_person(document, context.spoken))


def _find_names(
    document: TokenizedDocument, tagger: Tagger, ner: Ner, entity: str
) -> tuple[SpansByName, SpansByName]:
    """Return the names that the tagger accepts, and the rare names that may be their aliases."""
    capitalization = CapitalizationModel(document)
    is_foreign = check_vocabulary(document, tagger)
    check_nouns(document, capitalization, tagger)
    if is_foreign:
        check_language(document, ner.model)
    if ner.mode == "exhaustive":
        spans = find_tagged_spans(document, capitalization, tagger, entity)
        return group_by_name(document, spans), {}

    check_capitals(document, capitalization)
    spans = find_candidate_spans(document, capitalization, is_person=entity == "PER")
    candidates = group_by_name(document, spans)
    accepted = run_survey(
        document,
        capitalization,
        candidates,
        tagger,
        entity=entity,
        name_count=ner.names,
        allow_bfloat16=ner.precision == "fast",
    )
    if entity != "PER":
        return accepted, {}
    return accepted, find_related_names(document, capitalization, candidates, accepted)


def _collect_excerpts(
    document: TokenizedDocument, mentions: list[Mention], character_count: int
) -> dict[str, list[str]]:
    mentions_by_character = defaultdict(list)
    for mention in mentions:
        mentions_by_character[mention.character].append(mention)
    ranking = sorted(mentions_by_character.items(), key=lambda item: -len(item[1]))
    excerpts = {}
    for character, character_mentions in ranking[:character_count]:
        sample = sorted(sample_evenly(character_mentions, _EXCERPTS_PER_CHARACTER))
        excerpts[character] = [_make_excerpt(document, mention) for mention in sample]
    return excerpts


def _make_excerpt(document: TokenizedDocument, mention: Mention) -> str:
    span = Span(mention.position, mention.position + len(tokenize(mention.name)))
    return document.get_span_text(document.expand_span(span, _EXCERPT_WIDTH))
