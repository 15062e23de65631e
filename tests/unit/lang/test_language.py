"""The word-level operations of a `Language`."""

import pytest

from novel_topology.lang.language import Language
from novel_topology.lang.registry import get_language


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Mr. Hale", "Hale"),
        ("Mr . Hale", "Hale"),
        ("old Lady Ann Hale", "Ann Hale"),
        ("MME. Roux", "Roux"),
        ("Mr. King", "King"),
        ("King John", "John"),
        ("Tom King", "Tom King"),
        ("Sir Knight", ""),
        ("", ""),
    ],
)
def test_strip_titles_removes_only_leading_titles(words, expected):
    assert get_language("en").strip_titles(words.split()) == expected.split()


@pytest.mark.parametrize(
    ("code", "word", "expected"),
    [("en", "Emma's", "Emma"), ("en", "O'Hara", "O'Hara"), ("fr", "qu'Étienne", "Étienne")],
)
def test_strip_affixes_removes_clitics_and_elisions(code, word, expected):
    assert get_language(code).strip_affixes(word) == expected


def test_language_with_default_fields_changes_no_word():
    language = Language("zz")
    assert language.strip_affixes("d'Emma's") == "d'Emma's"
    assert language.strip_titles(["Mr", "Hale"]) == ["Mr", "Hale"]
    assert language.find_elided_article("l'abbé") == ""
