"""Test the text around a candidate for signs of a page break."""

from collections.abc import Container

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.page_headers.candidates import Candidate

# The number of characters that are examined on each side of a candidate.
CONTEXT_LENGTH = 200
# A longer line is wrapped text, and not a heading or verse.
_MAX_SHORT_LINE_LENGTH = 45


def get_context(text: str, start: int, stop: int) -> tuple[str, str]:
    """Return up to `CONTEXT_LENGTH` characters before `start`, and as many after `stop`."""
    return text[max(0, start - CONTEXT_LENGTH) : start], text[stop : stop + CONTEXT_LENGTH]


def get_leading_whitespace(text: str) -> str:
    """Return what `str.lstrip` removes."""
    return text[: len(text) - len(text.lstrip())]


def get_trailing_whitespace(text: str) -> str:
    """Return what `str.rstrip` removes."""
    return text[len(text.rstrip()) :]


def is_at_page_edge(text: str, candidate: Candidate, number_offsets: Container[int] = ()) -> bool:
    """Return whether only whitespace separates `candidate` from a form feed or a page number.

    `number_offsets` contains the start and the stop of each page number.
    """
    before, after = get_context(text, candidate.start, candidate.stop)
    start = candidate.start - len(get_trailing_whitespace(before))
    stop = candidate.stop + len(get_leading_whitespace(after))
    return "\f" in text[start:stop] or start in number_offsets or stop in number_offsets


def is_isolated(text: str, candidate: Candidate) -> bool:
    """Return whether `candidate` has a form feed on one side, or blank lines on both."""
    before, after = get_context(text, candidate.start, candidate.stop)
    gaps = (get_trailing_whitespace(before), get_leading_whitespace(after))
    return any("\f" in gap for gap in gaps) or all(gap.count("\n") > 1 for gap in gaps)


def interrupts_sentence(text: str, candidate: Candidate, language: Language) -> bool:
    """Return whether a sentence starts before `candidate` and continues after it."""
    before, after = get_context(text, candidate.start, candidate.stop)
    return after.lstrip()[:1].islower() and _ends_mid_sentence(before, language)


def ends_with_wrapped_line(text: str, language: Language) -> bool:
    """Return whether `text` ends within a sentence, on a line too long for a heading or verse."""
    last_line = text.rstrip().rpartition("\n")[2]
    return len(last_line) > _MAX_SHORT_LINE_LENGTH and _ends_mid_sentence(text, language)


def _ends_mid_sentence(text: str, language: Language) -> bool:
    text = text.rstrip()
    return (
        text[-1:].islower()
        or text.endswith((",", ";", "-"))
        or text.endswith(language.paratext.non_final_words)
    )
