"""Select the headers among the candidates that have a number."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.page_headers.candidates import (
    MIN_HEADERS_PER_BOOK,
    MIN_WEAK_CUE_COUNT,
    Candidate,
    compile_header_patterns,
    find_title_page_lines,
    group_by_words,
)
from novel_topology.preprocessing.cleaning.page_headers.context import (
    ends_with_wrapped_line,
    get_context,
    interrupts_sentence,
    is_at_page_edge,
)
from novel_topology.preprocessing.cleaning.page_headers.pagination import (
    is_page_sequence,
    is_page_step,
)

# At least one in this many headers is at a visible page break.
_MAX_HEADERS_PER_BREAK = 5
_MIN_BREAK_COUNT = 2
_MIN_LONG_SEQUENCE_LENGTH = 20
# The range of a count that never restarts, as a proportion of the number of its candidates.
_MIN_PAGE_RANGE_PROPORTION = 0.8
# A bare number is compared with this many on each side.
_NEIGHBOUR_COUNT = 2
# The largest difference in page number from a header to a non-recurring one.
_MAX_EXTENSION_STEP = 2


def select_numbered_headers(
    text: str, candidates: list[Candidate], language: Language
) -> list[Candidate]:
    """Return the `candidates` whose numbers are page numbers, in order."""
    headers: set[Candidate] = set()
    for group in group_by_words(candidates):
        if not is_page_sequence(group):
            continue
        if _is_at_page_breaks(text, group, language) or _is_unlike_headings(text, group, language):
            headers.update(group if group[0].words else _exclude_chapter_numbers(group))
    if len(headers) < MIN_HEADERS_PER_BOOK:
        # If each page has a different header, then the page breaks are the only evidence.
        headers = {
            candidate for candidate in candidates if _is_at_page_breaks(text, [candidate], language)
        }
        if len(headers) < MIN_WEAK_CUE_COUNT or not is_page_sequence(sorted(headers)):
            return []

    # Chapter titles change too often to recur, but their numbers fill the gaps in the sequence.
    header_indices = [index for index, candidate in enumerate(candidates) if candidate in headers]
    for previous_index, next_index in pairwise([-1, *header_indices, len(candidates)]):
        between = candidates[previous_index + 1 : next_index]
        if previous_index >= 0:
            headers.update(_extend_sequence(candidates[previous_index], between))
        if next_index < len(candidates):
            headers.update(_extend_sequence(candidates[next_index], reversed(between)))
    return sorted(headers)


def _exclude_chapter_numbers(bare_numbers: list[Candidate]) -> Iterator[Candidate]:
    for index, number in enumerate(bare_numbers):
        neighbours = bare_numbers[max(0, index - _NEIGHBOUR_COUNT) : index + _NEIGHBOUR_COUNT + 1]
        if any(is_page_step(number, neighbour) for neighbour in neighbours):
            yield number


def _extend_sequence(header: Candidate, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """Yield the `candidates` that continue the page count from `header`, in either direction."""
    for candidate in candidates:
        is_near = abs(candidate.page - header.page) <= _MAX_EXTENSION_STEP
        if is_near and is_page_step(header, candidate):
            yield candidate
            header = candidate


def _is_at_page_breaks(text: str, group: list[Candidate], language: Language) -> bool:
    break_count = sum(
        interrupts_sentence(text, candidate, language) or is_at_page_edge(text, candidate)
        for candidate in group
    )
    if not group[0].words:
        # A header may lie between a bare number and the rest of the sentence.
        wrapped_line_count = 0
        for candidate in group:
            before, _ = get_context(text, candidate.start, candidate.stop)
            wrapped_line_count += ends_with_wrapped_line(before, language)
        break_count = max(break_count, wrapped_line_count)
    is_frequent = _MAX_HEADERS_PER_BREAK * break_count >= len(group)
    return is_frequent and break_count >= min(_MIN_BREAK_COUNT, len(group))


def _is_unlike_headings(text: str, group: list[Candidate], language: Language) -> bool:
    """Return whether `group` is unlike the headings "Fragment 7", or two alternating narrators."""
    first = group[0]
    if not first.words:
        return _is_unlike_section_numbers(text, group, language)
    if any(set(first.words) <= set(words) for words in find_title_page_lines(text)):
        return True
    is_on_every_page = group[-1].page - first.page < len(group)
    if first.page > 1 and is_on_every_page:
        return True
    has_one_parity = len({candidate.page % 2 for candidate in group}) == 1
    return len(first.words) > 1 and (has_one_parity or len(group) >= _MIN_LONG_SEQUENCE_LENGTH)


def _is_unlike_section_numbers(text: str, numbers: list[Candidate], language: Language) -> bool:
    patterns = compile_header_patterns(language)
    explicit_count = sum(
        bool(patterns.explicit_page_number.match(text, number.start)) for number in numbers
    )
    if explicit_count > len(numbers) / 2:
        return True
    # Section numbers restart in each chapter, and page numbers do not.
    min_page_range = _MIN_PAGE_RANGE_PROPORTION * len(numbers)
    page_range = numbers[-1].page - numbers[0].page
    if min_page_range < _MIN_LONG_SEQUENCE_LENGTH or page_range < min_page_range:
        return False
    chapter_lines = patterns.chapter_line.findall(text, numbers[0].start, numbers[-1].start)
    return len(chapter_lines) > 1
