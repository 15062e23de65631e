"""Distinguish text about a book, such as a preface or a blurb, from story."""

import re

from novel_topology.lang.language import Language

_FINAL_YEAR = re.compile(r"\b(?:1[4-9]|20)\d\d\W*$")
# Per 1,000 words. The openings of novels have about 1, and prefaces about 10.
_MIN_BOOK_TERM_RATE = 3
# A signature is a line of limited length among the last paragraphs.
_MAX_SIGNATURE_LENGTH = 70
_SIGNATURE_SEARCH_PARAGRAPHS = 4


def has_book_terms(paragraphs: list[str], language: Language) -> bool:
    """Return whether years and the language's `book_terms` are frequent in `paragraphs`."""
    return _exceeds_term_rate(" ".join(paragraphs), language, _MIN_BOOK_TERM_RATE)


def is_commentary(paragraphs: list[str], language: Language) -> bool:
    """Return whether `paragraphs` end with a dated signature, or use book terms throughout."""
    for paragraph in paragraphs[-_SIGNATURE_SEARCH_PARAGRAPHS:]:
        if len(paragraph) <= _MAX_SIGNATURE_LENGTH and _FINAL_YEAR.search(paragraph):
            return True
    text = " ".join(paragraphs)
    if not _exceeds_term_rate(text, language, _MIN_BOOK_TERM_RATE):
        return False
    after_first_quarter = text[len(text) // 4 :]
    return _exceeds_term_rate(after_first_quarter, language, _MIN_BOOK_TERM_RATE / 2)


def _exceeds_term_rate(text: str, language: Language, min_rate: float) -> bool:
    pattern = rf"\b(?:1[0-9]{{3}}\b|{language.paratext.book_terms})"
    term_count = len(re.findall(pattern, text, re.IGNORECASE))
    return 1000 * term_count > min_rate * text.count(" ")
