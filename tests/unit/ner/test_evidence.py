"""The vote threshold that a book's use of a candidate sets."""

import pytest

from novel_topology.lang.registry import get_language
from novel_topology.ner.candidates import find_candidate_spans
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.evidence import compute_person_evidence
from novel_topology.ner.spelling import group_by_name
from novel_topology.text.document import TokenizedDocument

FRENCH_FILLER = "Il ne pleuvait pas sur le port et elle avait une barque pour les filets. " * 20


def compute_threshold(text, name, code="en"):
    """Return the candidate's threshold, or None if it is rejected without a vote."""
    document = TokenizedDocument(text, get_language(code))
    capitalization = CapitalizationModel(document)
    spans = find_candidate_spans(document, capitalization, is_person=True)
    candidates = group_by_name(document, spans)
    evidence = compute_person_evidence(document, capitalization, name, candidates)
    return evidence and evidence.threshold


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("we saw Orme there, ", 0.55),
        ('"No," said Orme, and ', 0.05),
        ("we saw Miss Orme, ", 0.05),
        ("we looked at Orme, ", 0.55),
        ("Orme! ", 0.9),
        ("we dined at Orme, ", None),
        ("we sailed the Orme, ", None),
    ],
)
def test_person_threshold_depends_on_the_neighbouring_words(phrase, expected):
    assert compute_threshold(phrase * 9, "orme") == expected


def test_plural_of_a_name_is_rejected():
    assert compute_threshold("so Orme met the two Miss Ormes, " * 9, "ormes") is None


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Alors il vit que Morel se levait.", 0.04),
        ("Oui, dit la Morel.", 0.02),
        ("Il partit à Morel.", None),
        ("Il vit que la Morel coulait.", None),
        ("Il vit le duc de Morel.", 0.55),
    ],
)
def test_french_syntax_separates_persons_from_places(sentence, expected):
    text = FRENCH_FILLER + f"{sentence} " * 6
    assert compute_threshold(text, "morel", "fr") == pytest.approx(expected)


def test_french_verb_endings_are_no_cue_in_english():
    text = "They left, Morel without his hat and with her dog. " * 20
    assert compute_threshold(text, "morel") == 0.55
