"""A word's neighbours, and the tagger's input."""

import pytest

from novel_topology.lang.registry import get_language
from novel_topology.text.document import Span, TokenizedDocument, find_capitalized_words
from novel_topology.text.tokenization import tokenize


def test_make_passage_splits_clitics_and_bounds_the_input():
    text = "“Well-known,”\n said Ada's 2nd 猫猫 " + "x" * 900 + "." * 900
    document = TokenizedDocument(text, get_language("en"))
    assert document.words == tokenize(text)
    passage = document.make_passage(Span(0, len(document.words)))
    assert sum(map(len, passage.tokens)) < 100
    name_index = passage.positions.index(3)
    assert passage.tokens[name_index : name_index + 2] == ("Ada", "'s")


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "with M. Roux", "m"),
        ("en", "at six A.M. Roux", ""),
        ("fr", "il a M. Roux", "m"),
        ("de", "mit Frl. Roux", "frl"),
        ("en", "with Frl. Roux", ""),
    ],
)
def test_get_previous_word_crosses_only_the_languages_abbreviations(code, text, expected):
    document = TokenizedDocument(text, get_language(code))
    assert document.get_previous_word(len(document.words) - 1) == expected


def test_find_capitalized_words_looks_past_an_elision():
    document = TokenizedDocument("et Luc dit qu'Élise a 20 ans", get_language("fr"))
    assert find_capitalized_words(document.encoded_words, document.language).tolist() == [1, 3]
