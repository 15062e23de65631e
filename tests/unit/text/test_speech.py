"""Direct speech and first-person narration."""

from itertools import compress

import pytest

from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.document import TokenizedDocument
from novel_topology.text.speech import find_spoken_words, is_first_person


def is_first_person_text(text, code):
    document = TokenizedDocument(text, get_language(code))
    return is_first_person(document, find_spoken_words(document))


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", '"Go on," said Ada, "and wait." He went.', "Go on and wait"),
        ("en", "'Let 'em go,' said Ada. The girls' dog went.", "Let em go"),
        ("fr", 'Il dit: " Va là. " Elle partit.', "Va là"),
        ("fr", "Il entra. —Va là. Tu vois? Elle partit. Il resta. Il plut.", "Va là Tu vois"),
    ],
)
def test_find_spoken_words_covers_quotes_and_dash_turns(code, text, expected):
    document = TokenizedDocument(text, get_language(code))
    assert list(compress(document.words, find_spoken_words(document))) == expected.split()


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", '"Go," said Ada. I took my hat and went out.', True),
        ("en", '"I want my hat," said Ada. She went out.', False),
        (
            "fr",
            "Il entra. —Va là, dit-il. Je partis. Il resta. Il plut. Alors je pris mon sac.",
            True,
        ),
        ("fr", "Il entra. —Je veux mon sac, dit-il. Elle partit. Il resta.", False),
        ("de", "Dann nahm ich den Hut.", True),
        ("it", "I pescatori tornarono a casa.", False),
        ("", "", False),
    ],
)
def test_is_first_person_counts_only_the_narration(code, text, expected):
    assert is_first_person_text(f"{text} " * 20, code) is expected


@pytest.mark.parametrize(
    ("ebook", "expected"),
    [("1400", True), ("17565", True), ("76", True), ("105", False), ("5250", False)],
)
def test_is_first_person_classifies_real_books(data, ebook, expected):
    novel = read_novel(data / "gutenberg" / f"{ebook}.txt")
    assert is_first_person_text(novel.text, novel.language) is expected
