"""Find the headers that were merged into paragraphs: numbers beside a recurring title."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

from novel_topology.lang.language import Language, Words
from novel_topology.preprocessing.cleaning.page_headers.candidates import (
    MAX_HEADER_WORDS,
    MIN_WEAK_CUE_COUNT,
    Candidate,
    compile_header_patterns,
)
from novel_topology.preprocessing.cleaning.page_headers.context import get_context
from novel_topology.preprocessing.cleaning.page_headers.pagination import is_page_sequence

_INLINE_NUMBER = re.compile(r" (1?\d{1,3})(?= )")
# Of a group's numbers, those that must have the same title.
_MIN_TITLE_PROPORTION = 0.9
# A title of one word must have capitals, and no lower-case letter, after this many characters.
_MAX_ABBREVIATION_LENGTH = 3


class _Group(NamedTuple):
    """The numbers that have `adjacent_word` on the same side.

    Each candidate spans only its number. Its `words` are as written, and ordered outwards from it.
    """

    is_title_first: bool
    adjacent_word: str
    numbers: list[Candidate]


def find_inline_headers(text: str, language: Language) -> list[Candidate]:
    """Return the spans of the page numbers within lines, each extended over its title."""
    groups = _group_numbers(text, language)
    # If a number has a title on both sides, the one in capitals takes priority.
    groups.sort(key=lambda group: not group.adjacent_word.isupper())
    header_by_offset: dict[int, Candidate] = {}
    for group in groups:
        numbers = [number for number in group.numbers if number.start not in header_by_offset]
        title_words = _find_common_title(numbers)
        numbers = [number for number in numbers if number.words[: len(title_words)] == title_words]
        if not _is_distinctive(title_words) or not is_page_sequence(numbers):
            continue
        title = " ".join(reversed(title_words) if group.is_title_first else title_words)
        for number in numbers:
            if group.is_title_first:
                header = number._replace(start=number.start - len(title) - 1)
            else:
                header = number._replace(stop=number.stop + len(title) + 1)
            if title in text[header.start : header.stop]:
                header_by_offset[number.start] = header
    return list(header_by_offset.values())


def _group_numbers(text: str, language: Language) -> list[_Group]:
    patterns = compile_header_patterns(language)
    numbers_by_key: dict[tuple[bool, str], list[Candidate]] = defaultdict(list)
    for match in _INLINE_NUMBER.finditer(text):
        start, stop = match.span(1)
        before, after = get_context(text, start, stop)
        words_before = before.rpartition("\n")[2].split()[::-1]
        words_after = after.partition("\n")[0].split()
        for is_title_first, words in ((True, words_before), (False, words_after)):
            title = _take_title_words(words, patterns.minor_words)
            if title and not patterns.counted_noun.fullmatch(title[0].casefold().strip(".")):
                number = Candidate(start, stop, title[:MAX_HEADER_WORDS], int(match[1]))
                numbers_by_key[is_title_first, title[0]].append(number)
    return [
        _Group(is_title_first, adjacent_word, numbers)
        for (is_title_first, adjacent_word), numbers in numbers_by_key.items()
        if len(numbers) >= MIN_WEAK_CUE_COUNT
    ]


def _take_title_words(words: list[str], minor_words: Words) -> tuple[str, ...]:
    """Return the leading `words` that are in capitals, or else those in title case."""
    if words and words[0].isupper() and len(words[0]) > 1:
        return tuple(takewhile(str.isupper, words))
    return tuple(takewhile(lambda word: word[0].isupper() or word in minor_words, words))


def _find_common_title(numbers: list[Candidate]) -> tuple[str, ...]:
    """Return the longest prefix of `words` that nearly all `numbers` have, up to a capital."""
    prefix_counts: Counter[tuple[str, ...]] = Counter()
    for number in numbers:
        for length in range(1, len(number.words) + 1):
            prefix_counts[number.words[:length]] += 1
    min_count = max(MIN_WEAK_CUE_COUNT, _MIN_TITLE_PROPORTION * len(numbers))
    common_prefixes = [
        prefix
        for prefix, count in prefix_counts.items()
        if count >= min_count and prefix[-1][0].isupper()
    ]
    return max(common_prefixes, key=len, default=())


def _is_distinctive(title_words: tuple[str, ...]) -> bool:
    if len(title_words) == 1:
        return title_words[0][_MAX_ABBREVIATION_LENGTH:].isupper()
    return len(title_words) > 1
