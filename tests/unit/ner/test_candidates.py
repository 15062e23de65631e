"""Candidate spans and their spellings, which need no tagger."""

import pytest

from novel_topology.lang.registry import get_language
from novel_topology.ner.candidates import find_candidate_spans
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.spelling import group_by_name, make_mentions
from novel_topology.text.document import TokenizedDocument
from novel_topology.text.tokenization import tokenize


def find_candidates(text, is_person=True):
    """Return the position and the name of each candidate."""
    document = TokenizedDocument(text, get_language("en"))
    spans = find_candidate_spans(document, CapitalizationModel(document), is_person=is_person)
    mentions = make_mentions(document, group_by_name(document, spans))
    return [(mention.position, mention.name) for mention in mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we met Mr. Hale and Mrs Hale's son", [(3, "Hale"), (6, "Hale")]),
        ("ADA ran, and ADA fell on Ada's dog", [(0, "Ada"), (3, "Ada"), (6, "Ada")]),
        ("so Ada Hale told Ben I was out", [(1, "Ada Hale"), (4, "Ben")]),
        ("But Ada left, but why", [(1, "Ada")]),
        ("it was Ada's Ben", [(2, "Ada"), (3, "Ben")]),
        ("CHAPTER IV Ada woke", [(2, "Ada")]),
        ("to Guy de Mont-Royal and Jean d'Arnay", [(1, "Guy de Mont-Royal"), (6, "Jean d'Arnay")]),
        ("so Monsieur de la Tour bowed", [(4, "Tour")]),
        ("so De Vere and De Vere and de Vere", [(1, "De Vere"), (4, "De Vere"), (7, "De Vere")]),
        ("et Élise dit qu'Élise vit Élise", [(1, "Élise"), (3, "Élise"), (5, "Élise")]),
        ("and O'Hara met St. Clair", [(1, "O'Hara"), (3, "St. Clair")]),
        ("so Mr. King met King Olaf and the King", [(2, "King"), (5, "Olaf")]),
        ("so Mr. J. Hale met Mr. B. there", [(3, "Hale"), (6, "B")]),
        ("said Dean, " * 3 + "to Dean Hale", [(1, "Dean"), (3, "Dean"), (5, "Dean"), (8, "Hale")]),
        ("so Della met Jack-the-Lad", [(1, "Della"), (3, "Jack-the-Lad")]),
        ("and Major-General Hale thanked God", [(3, "Hale")]),
        ("Hey Ben, she said", [(1, "Ben")]),
        ("so Ito-San met Ito-kun and Ito-kun", [(1, "Ito"), (4, "Ito"), (7, "Ito")]),
        ("so Ji-won won, and Ji-won's dog", [(1, "Ji-won"), (5, "Ji-won")]),
        ("so Ben, Ben-like, like Ben-like men", [(1, "Ben"), (2, "Ben"), (5, "Ben")]),
    ],
)
def test_candidates_are_bare_names_in_their_usual_spelling(text, expected):
    assert find_candidates(text) == expected


def test_candidates_split_a_long_list_of_names():
    assert max(len(name.split()) for _, name in find_candidates("Ada Hale " * 500)) == 20


def test_place_candidates_keep_words_that_are_titles():
    assert find_candidates("down King Street", is_person=False) == [(1, "King Street")]


def test_name_that_is_a_common_word_is_disambiguated_by_the_next_word():
    text = "And will you go? And so Will said no, and then Will said yes, and " * 5
    text += "so. Will you stay? Will said so."
    words = tokenize(text)
    next_words = [words[position + 1] for position, name in find_candidates(text) if name == "Will"]
    assert next_words == ["said"] * 11
