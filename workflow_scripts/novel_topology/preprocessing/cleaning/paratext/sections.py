"""Find where a section ends. These searches serve both front matter and back matter."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.headings import Role, may_be_sentence
from novel_topology.preprocessing.cleaning.note_marks import BRACKETED_MARK
from novel_topology.preprocessing.cleaning.outline import Outline
from novel_topology.preprocessing.cleaning.paratext.commentary import has_book_terms, is_commentary

LEADING_NOTE_MARK = re.compile(rf"{BRACKETED_MARK}|[*†]")

# For a dedication, or an entry in a list of characters.
_MAX_SHORT_PARAGRAPH_WORDS = 60
# The number of headings or list lines, such as a signature and a title, that close a preface.
_CLOSING_LINE_COUNT = 2
_MIN_CAST_ENTRIES = 2


class Section(NamedTuple):
    """The paratext in `paragraphs[start:stop]`, with its category in cuts.tsv."""

    category: str
    start: int
    stop: int


class _Patterns(NamedTuple):
    ambiguous_heading: re.Pattern[str]
    dedication_heading: re.Pattern[str]
    cast_entry: re.Pattern[str]
    cast_introduction: re.Pattern[str]


@cache
def _compile_patterns(language: Language) -> _Patterns:
    headings = language.headings
    name_word = rf"[^\Wa-z][\w.'-]*|{language.paratext.cast_entry_particle}"
    return _Patterns(
        ambiguous_heading=re.compile(rf"\W*(?:{headings.ambiguous})\W*$", re.IGNORECASE),
        dedication_heading=re.compile(rf"\W*(?:{headings.dedication})\W*$", re.IGNORECASE),
        cast_entry=re.compile(rf"[^\W\d][\w.'-]*(?: (?:{name_word})){{0,5}} ?[,:—(]"),
        cast_introduction=re.compile(language.paratext.character_terms, re.IGNORECASE),
    )


def is_ambiguous_heading(outline: Outline, index: int) -> bool:
    """Return whether a narrator may also use the heading at `index` for a part of the story."""
    pattern = _compile_patterns(outline.language).ambiguous_heading
    return bool(pattern.match(outline.paragraphs[index]))


def find_preface_end(outline: Outline, heading_index: int, stop: int) -> int:
    """Return where a preface or an afterword ends: at `stop`, unless it may run into the story.

    The result is `heading_index` if the whole section may be story.
    """
    dedication_heading = _compile_patterns(outline.language).dedication_heading
    is_ambiguous = is_ambiguous_heading(outline, heading_index)
    if is_ambiguous or dedication_heading.match(outline.paragraphs[heading_index]):
        max_words: float = _MAX_SHORT_PARAGRAPH_WORDS
    else:
        max_words = outline.max_short_passage_words
    if outline.count_body_words(heading_index, stop) <= max_words:
        return stop
    paragraphs = outline.paragraphs[heading_index + 1 : stop]
    if is_commentary(paragraphs, outline.language):
        return stop
    if is_ambiguous:
        return heading_index
    # A story starts neither in an appendix nor between two prefaces.
    precedes_preface = stop < outline.paragraph_count and outline.roles[stop] is Role.PREFACE
    if outline.roles[heading_index] is Role.APPENDIX or precedes_preface:
        return stop
    closing_roles = outline.roles[stop - _CLOSING_LINE_COUNT : stop]
    if len(paragraphs) > _CLOSING_LINE_COUNT and Role.BODY not in closing_roles:
        return stop
    return _find_preface_opening_end(outline, heading_index, stop)


def _find_preface_opening_end(outline: Outline, heading_index: int, stop: int) -> int:
    """Skip what is certainly paratext: one short paragraph, and any that use book terms."""
    for index in range(heading_index + 1, stop):
        if outline.roles[index] is not Role.BODY:
            continue
        if index == heading_index + 1 and _is_short_paragraph(outline, index):
            continue
        if not has_book_terms([outline.paragraphs[index]], outline.language):
            return index
    return stop


def find_cast_end(outline: Outline, heading_index: int, stop: int) -> int:
    """Return where a list of characters ends, or `heading_index` if the heading is the story's."""
    patterns = _compile_patterns(outline.language)
    entry_count = 0
    end = stop
    for index in range(heading_index + 1, stop):
        paragraph = outline.paragraphs[index]
        is_short = _is_short_paragraph(outline, index)
        if outline.roles[index] is not Role.BODY or (
            is_short and patterns.cast_entry.match(paragraph)
        ):
            entry_count += 1
            continue
        is_first = index == heading_index + 1
        if not (is_first and is_short and patterns.cast_introduction.search(paragraph)):
            end = index
            break
    body_word_count = outline.count_body_words(heading_index, end)
    is_mostly_list = body_word_count < outline.count_words(heading_index + 1, end) / 2
    return end if entry_count >= _MIN_CAST_ENTRIES or is_mostly_list else heading_index


def find_story_subheading(outline: Outline, start: int, stop: int) -> int:
    """Return the first subheading with enough body text to head a story, or else `stop`."""
    for index, next_index in pairwise([*find_subheadings(outline, start, stop), stop]):
        if outline.count_body_words(index, next_index) > outline.max_subsection_words:
            return index
    return stop


def find_subheadings(outline: Outline, start: int, stop: int) -> Iterator[int]:
    """Yield the indices of a section's titles and rows of asterisks, after its first sentence."""
    for index in range(outline.find_next_role((Role.BODY,), start), stop):
        if outline.roles[index] is not Role.TITLE:
            continue
        paragraph = outline.paragraphs[index]
        may_be_text = (
            LEADING_NOTE_MARK.match(paragraph)
            or may_be_sentence(paragraph, outline.language)
            or paragraph.endswith((",", ":", "—"))
        )
        if paragraph == paragraph.upper() or not may_be_text:
            yield index


def _is_short_paragraph(outline: Outline, index: int) -> bool:
    return outline.count_words(index, index + 1) <= _MAX_SHORT_PARAGRAPH_WORDS
