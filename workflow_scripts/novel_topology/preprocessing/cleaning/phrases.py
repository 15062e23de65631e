"""Locate the corpus table's `start` and `end` phrases: the story's first and last words."""

import re

from novel_topology.errors import InputError
from novel_topology.preprocessing.cleaning.typography import normalize_typography
from novel_topology.text.tokenization import tokenize

_WORD_SEPARATOR = r"\W*+"
_OPENING_PUNCTUATION = "\"'(["
_CLOSING_PUNCTUATION = "\"')].!?…—。」"


def find_start_offset(text: str, phrase: str) -> int:
    """Return the offset of `phrase` in `text`, including the punctuation that opens it."""
    match = _find_unique_match(text, phrase, "start")
    return len(text[: match.start()].rstrip(_OPENING_PUNCTUATION))


def find_end_offset(text: str, phrase: str) -> int:
    """Return the offset in `text` after `phrase` and the punctuation that closes it."""
    match = _find_unique_match(text, phrase, "end")
    remainder = text[match.end() :].lstrip(_CLOSING_PUNCTUATION)
    return len(text) - len(remainder)


def find_phrase_matches(text: str, phrase: str) -> list[re.Match[str]]:
    """Return the whole-word matches of `phrase`, ignoring case, punctuation and wrapping."""
    words = tokenize(normalize_typography(phrase).replace("'", " "))
    if not words:
        return []
    pattern = re.compile(_WORD_SEPARATOR.join(map(re.escape, words)), re.IGNORECASE)
    return [
        match
        for match in pattern.finditer(text)
        if not _is_inside_word(text, match.start()) and not _is_inside_word(text, match.end())
    ]


def _find_unique_match(text: str, phrase: str, column: str) -> re.Match[str]:
    matches = find_phrase_matches(text, phrase)
    if not matches:
        scope = " after its start" if column == "end" else ""
        raise InputError(
            f"does not contain the `{column}` phrase {phrase!r}{scope}. Copy it from the book."
        )
    if len(matches) > 1:
        raise InputError(
            f"contains the `{column}` phrase {phrase!r} {len(matches)} times, expected once. "
            "Add words to make it unique."
        )
    return matches[0]


def _is_inside_word(text: str, offset: int) -> bool:
    adjacent_characters = text[max(0, offset - 1) : offset + 1]
    return len(adjacent_characters) == 2 and tokenize(adjacent_characters) == [adjacent_characters]
