"""Select the headers among the candidates that have no number."""

from itertools import pairwise
from statistics import median

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.headings import is_chapter_heading
from novel_topology.preprocessing.cleaning.page_headers.candidates import (
    MIN_HEADERS_PER_BOOK,
    MIN_WEAK_CUE_COUNT,
    TITLE_PAGE_LENGTH,
    WORD_CHARACTERS,
    Candidate,
    compile_header_patterns,
    find_title_page_lines,
    group_by_words,
)
from novel_topology.preprocessing.cleaning.page_headers.context import (
    interrupts_sentence,
    is_at_page_edge,
    is_isolated,
)
from novel_topology.preprocessing.cleaning.page_headers.pagination import (
    MAX_PAGE_LENGTH,
    MIN_PAGE_LENGTH,
)

# In characters. A header may be on alternate pages only.
_MAX_HEADER_INTERVAL = 2 * MAX_PAGE_LENGTH
_MIN_TITLE_INTERVAL = TITLE_PAGE_LENGTH / 2
_SENTENCE_CASE_LENGTH_LIMIT = 40

_MIN_EDGE_PROPORTION = 0.6
_MIN_INTERRUPTION_PROPORTION = 0.25
_MIN_INTERRUPTION_COUNT = 2
# Intervals are regular if their upper quartile is less than this many times their lower quartile.
_MAX_QUARTILE_RATIO = 3


def select_unnumbered_headers(
    text: str, candidates: list[Candidate], numbered_headers: list[Candidate], language: Language
) -> list[Candidate]:
    """Return the `candidates` that recur at page breaks, such as those of `numbered_headers`."""
    number_offsets: set[int] = set()
    for header in numbered_headers:
        if not header.words:
            number_offsets.update((header.start, header.stop))
    headers = []
    for group in group_by_words(candidates):
        if not MIN_PAGE_LENGTH <= median(_compute_intervals(group)) <= _MAX_HEADER_INTERVAL:
            continue
        if not _is_formatted_as_title(text, group[-1], language):
            continue
        if _is_at_page_breaks(text, group, number_offsets, language) or _repeats_title(text, group):
            headers += group[1:] if _starts_with_heading(text, group, language) else group
    return headers if len(headers) >= MIN_HEADERS_PER_BOOK else []


def _compute_intervals(group: list[Candidate]) -> list[int]:
    return [second.start - first.start for first, second in pairwise(group)]


def _is_formatted_as_title(text: str, candidate: Candidate, language: Language) -> bool:
    line = text[candidate.start : candidate.stop].rstrip()
    minor_words = compile_header_patterns(language).minor_words
    if all(not word[0].islower() or word in minor_words for word in WORD_CHARACTERS.findall(line)):
        return True
    is_short = len(line) < _SENTENCE_CASE_LENGTH_LIMIT
    return is_short and line[-1].isalpha() and is_isolated(text, candidate)


def _is_at_page_breaks(
    text: str, group: list[Candidate], number_offsets: set[int], language: Language
) -> bool:
    edge_count = sum(is_at_page_edge(text, candidate, number_offsets) for candidate in group)
    if edge_count > _MIN_EDGE_PROPORTION * len(group):
        return True
    interruption_count = sum(interrupts_sentence(text, candidate, language) for candidate in group)
    min_count = max(_MIN_INTERRUPTION_COUNT, _MIN_INTERRUPTION_PROPORTION * len(group))
    return interruption_count >= min_count


def _repeats_title(text: str, group: list[Candidate]) -> bool:
    """Return whether `group` repeats a line of the title page at regular intervals."""
    if len(group) < MIN_WEAK_CUE_COUNT:
        return False
    # A header may omit the line's first word, such as an article.
    if not any(group[0].words in (words, words[1:]) for words in find_title_page_lines(text)):
        return False
    intervals = sorted(_compute_intervals(group))
    lower_quartile = intervals[len(intervals) // 4]
    upper_quartile = intervals[len(intervals) * 3 // 4]
    return lower_quartile > max(_MIN_TITLE_INTERVAL, upper_quartile / _MAX_QUARTILE_RATIO)


def _starts_with_heading(text: str, group: list[Candidate], language: Language) -> bool:
    """Return whether the first candidate is a chapter's heading, which the others repeat."""
    first = group[0]
    is_local = group[-1].start - first.start < len(text) / 2
    may_be_heading = is_local or is_chapter_heading(" ".join(first.words), language)
    return may_be_heading and not interrupts_sentence(text, first, language)
