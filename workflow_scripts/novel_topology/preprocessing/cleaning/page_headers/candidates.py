"""Find the short lines that may be page headers, and parse their page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from novel_topology.lang.language import Language, Words
from novel_topology.preprocessing.cleaning.headings import is_chapter_heading

NO_PAGE = -1
MAX_HEADER_WORDS = 10
# A book with fewer headers is treated as having none.
MIN_HEADERS_PER_BOOK = 5
# The number of occurrences that a weak cue needs.
MIN_WEAK_CUE_COUNT = 10
TITLE_PAGE_LENGTH = 1_000  # Characters.
WORD_CHARACTERS = re.compile(r"\w+")

_MIN_GROUP_SIZE = 3
_MAX_TITLE_PAGE_LINE_WORDS = 7
# A header is often padded to the page's width, so the limit on its length is high.
_SHORT_LINE = re.compile(r"[\n\f][ \t]*+([^\n\fa-z\"][^\n\f]{0,139}+)$", re.MULTILINE)
_DIGIT = re.compile(r"\d")


class Candidate(NamedTuple):
    """A possible header at `text[start:stop]`. Its `words` exclude the page number."""

    start: int
    stop: int
    words: tuple[str, ...]
    page: int = NO_PAGE


class HeaderPatterns(NamedTuple):
    """One language's vocabulary of page headers."""

    leading_number: re.Pattern[str]
    number_after_words: re.Pattern[str]
    chapter_line: re.Pattern[str]
    # A number that is formatted as a page number: "- 7 -", "Page 7", "7 of 90".
    explicit_page_number: re.Pattern[str]
    # A number beside such a word counts something other than pages.
    counted_noun: re.Pattern[str]
    minor_words: Words


@cache
def compile_header_patterns(language: Language) -> HeaderPatterns:
    """Return the patterns of `language`."""
    headings = language.headings
    paratext = language.paratext
    total_prefix = f"(?:{paratext.page_total_word}|/)"
    number = rf"(?:(?i:{paratext.page_word})\.? ?)?(?P<page>1?\d{{1,3}})(?: ?{total_prefix} ?\d+)?"
    return HeaderPatterns(
        leading_number=re.compile(rf"[\W_]{{0,4}}{number}(?:[^\w.:]{{0,4}}$|[\])]? (?P<after>.+))"),
        number_after_words=re.compile(
            rf"(?P<before>.+?) [\[(]?{number}(?:\W{{0,3}}$| (?P<after>\D+)$)"
        ),
        chapter_line=re.compile(rf"\n *(?:{headings.chapter_line})"),
        explicit_page_number=re.compile(rf"[-\[]|(?i:{paratext.page_word})|\d+ ?{total_prefix}"),
        counted_noun=re.compile(paratext.counted_nouns),
        minor_words=headings.minor_words | headings.header_minor_words,
    )


def find_candidates(text: str, language: Language) -> Iterator[Candidate]:
    """Yield the short lines that are neither speech nor parts of sentences, case-folded."""
    patterns = compile_header_patterns(language)
    # The added newline lets the first line match, and shifts all offsets by 1.
    for match in _SHORT_LINE.finditer(f"\n{text}"):
        words = match[1].split()
        if not 0 < len(words) <= MAX_HEADER_WORDS or words[0][0].islower():
            continue
        line = " ".join(words)
        if line.endswith((",", ";", '"')) or line[0] == '"':
            continue
        start = match.start(1) - 1
        stop = match.end(1) - 1
        number = None
        if _DIGIT.search(line):
            number = patterns.leading_number.match(line) or patterns.number_after_words.match(line)
        if not number:
            yield Candidate(start, stop, _fold_words(line))
            continue
        before = _fold_words(number.groupdict().get("before") or "")
        after = _fold_words(number["after"] or "")
        # "45 CHAPTER II" has a page number, but "CHAPTER 45" and "4 May" do not.
        has_counted_noun = any(map(patterns.counted_noun.fullmatch, before[-1:] + after[:1]))
        if not has_counted_noun or (not before and is_chapter_heading(" ".join(after), language)):
            yield Candidate(start, stop, before + after, int(number["page"]))


def group_by_words(candidates: Iterable[Candidate]) -> list[list[Candidate]]:
    """Return the groups of at least `_MIN_GROUP_SIZE` candidates with equal words."""
    groups = defaultdict(list)
    for candidate in candidates:
        groups[candidate.words].append(candidate)
    return [group for group in groups.values() if len(group) >= _MIN_GROUP_SIZE]


def find_title_page_lines(text: str) -> list[tuple[str, ...]]:
    """Return the case-folded words of each short line at the start of `text`.

    The last such line is excluded, since it may name the first chapter's narrator.
    """
    lines = filter(None, map(_fold_words, text[:TITLE_PAGE_LENGTH].split("\n")))
    short_lines = list(takewhile(lambda words: len(words) <= _MAX_TITLE_PAGE_LINE_WORDS, lines))
    return short_lines[:-1]


def _fold_words(line: str) -> tuple[str, ...]:
    return tuple(WORD_CHARACTERS.findall(line.casefold()))
