import numpy as np
import pytest

import novel_topology as nt
from novel_topology.lang.detection import detect_language


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("gutenberg/76.txt", "en"),
        ("gutenberg/7461.txt", "fr"),
        ("gutenberg/5323.txt", "de"),
        ("polish/dygasinski_wilk_1883.txt", "pl"),
    ],
)
def test_read_book_without_metadata_detects_language(data, path, expected):
    assert nt.read_book(data / path).language == expected


@pytest.mark.parametrize("text", ["", "12 34. " * 900], ids=["empty", "digits"])
def test_detect_language_without_letters_returns_empty_code(text):
    assert detect_language(text) == ""


def test_find_cast_rejects_polish_book_even_if_labeled_english(data):
    book = nt.read_book(data / "polish/dygasinski_wilk_1883.txt")
    assert np.isnan(nt.Cadences().transform([book])).any()
    for language in ("pl", "en"):
        book.language = language
        with pytest.raises(nt.InputError, match="NER model"):
            nt.find_cast(book)
