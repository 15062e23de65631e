"""Define a word. All positions and lengths are counted in these tokens."""

import re
import unicodedata

_IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"
# `\w` excludes combining marks, which would split Arabic, Hebrew and Indic words.
_COMBINING_MARK = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER_RUN = rf"[^\W_{_IDEOGRAPH}]+(?:[{_COMBINING_MARK}]+[^\W_]*)*"

# Punctuation is not a token and hyphens split words, so typesetting cannot shift a position.
WORD = re.compile(rf"{_LETTER_RUN}(?:'{_LETTER_RUN})*|[{_IDEOGRAPH}]")
_ACCENT = re.compile("[\u0300-\u036f]")


def tokenize(text: str) -> list[str]:
    """Return the words of a cleaned text. "Emma's" is one word, and "well-known" is two."""
    return WORD.findall(text)


def fold_accents(name: str) -> str:
    """Return `name` in lower case and without accents, which vary between editions."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", name.lower()))
