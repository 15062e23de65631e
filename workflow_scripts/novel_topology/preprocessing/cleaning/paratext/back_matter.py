"""Find the notes, appendices and imprints that follow a chapter, a volume or the story."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.headings import (
    HEADING_ROLES,
    SECTION_ROLES,
    Role,
    match_transcriber_note,
)
from novel_topology.preprocessing.cleaning.outline import Outline
from novel_topology.preprocessing.cleaning.paratext.commentary import has_book_terms
from novel_topology.preprocessing.cleaning.paratext.sections import (
    LEADING_NOTE_MARK,
    Section,
    find_cast_end,
    find_preface_end,
    find_story_subheading,
    is_ambiguous_heading,
)

# Of the book's words.
_MAX_APPENDIX_PROPORTION = 0.25
_MAX_ENDNOTE_WORDS = 5_000
# A section is a list if it has more than this many words for each word of body text.
_MIN_LIST_TO_BODY_RATIO = 3


class _Patterns(NamedTuple):
    endnote_heading: re.Pattern[str]
    generic_notes_word: re.Pattern[str]
    note_number: re.Pattern[str]


@cache
def _compile_patterns(language: Language) -> _Patterns:
    paratext = language.paratext
    return _Patterns(
        endnote_heading=re.compile(paratext.endnote_heading),
        generic_notes_word=re.compile(rf"\b(?:{paratext.generic_notes_word})\b", re.IGNORECASE),
        note_number=re.compile(rf"\(?\d{{1,3}}\b|[¹²³⁴-⁹]|(?:{paratext.page_reference}) ?\d"),
    )


def find_back_matter(outline: Outline, story_start: int) -> Iterator[Section]:
    """Find the sections between chapters and volumes, and after the story.

    Parameters
    ----------
    outline : Outline
    story_start : int
        The index of the paragraph after which the search starts.

    Yields
    ------
    Section
        In order, and without overlaps.
    """
    index = story_start + 1
    while index < outline.paragraph_count:
        match_section = _MATCHER_BY_ROLE.get(outline.roles[index])
        section = match_section(outline, index) if match_section else None
        if section is None:
            index += 1
        else:
            yield section
            index = section.stop


def _match_appendix(outline: Outline, heading_index: int) -> Section | None:
    """Match an appendix or a glossary, which extends to the end of its volume."""
    stop = outline.find_next_main_chapter(heading_index)
    if is_ambiguous_heading(outline, heading_index):
        section_stop = min(stop, outline.find_next_role(SECTION_ROLES, heading_index))
        if find_preface_end(outline, heading_index, section_stop) < section_stop:
            return None
    # In a collection of unnumbered stories, another story may follow.
    has_chapters = outline.find_last_chapter() > 0
    if not has_chapters and find_story_subheading(outline, heading_index, stop) < stop:
        return None
    max_words = _MAX_APPENDIX_PROPORTION * outline.word_count
    if outline.is_volume_boundary(stop) and outline.count_words(heading_index, stop) <= max_words:
        return Section("appendix", heading_index, stop)
    return None


def _match_cast(outline: Outline, heading_index: int) -> Section | None:
    """Match a list of characters that ends a volume. Elsewhere it may be a playbill."""
    if not outline.is_volume_boundary(outline.find_next_chapter(heading_index)):
        return None
    next_heading = outline.find_next_role(HEADING_ROLES, heading_index)
    stop = find_cast_end(outline, heading_index, next_heading)
    remaining_word_count = outline.count_words(stop, next_heading)
    if stop == heading_index or remaining_word_count > outline.max_short_passage_words:
        return None
    return Section("list of characters", heading_index, stop)


def _match_publisher_matter(outline: Outline, heading_index: int) -> Section | None:
    """Match the imprints, blurbs and lists after an ending, or a later volume's contents."""
    next_chapter = outline.find_next_chapter(heading_index)
    stop = min(next_chapter, outline.find_next_role(SECTION_ROLES, heading_index))
    if outline.may_contain_story(heading_index, stop):
        return None
    is_ending = outline.roles[heading_index] is Role.ENDING
    body_word_count = outline.count_body_words(heading_index, stop)
    is_list = _MIN_LIST_TO_BODY_RATIO * body_word_count < outline.count_words(heading_index, stop)
    if not is_list:
        ends_volume = is_ending and outline.is_volume_boundary(next_chapter)
        if not ends_volume or _is_coda(outline, heading_index + 1, stop):
            return None
    if not is_ending:
        return Section("contents", heading_index, stop)
    category = "after the end" if next_chapter == outline.paragraph_count else "between volumes"
    return Section(category, heading_index, stop)


def _is_coda(outline: Outline, start: int, stop: int) -> bool:
    """Return whether story follows an ending. A blurb has a heading or uses book terms."""
    if start >= stop or outline.roles[start] is not Role.BODY:
        return False
    return not has_book_terms(outline.paragraphs[start:stop], outline.language)


def _match_notes(outline: Outline, heading_index: int) -> Section | None:
    """Match the notes under a heading. Each extends from its mark to the next note's."""
    next_chapter = outline.find_next_chapter(heading_index)
    stop = min(next_chapter, outline.find_next_role(SECTION_ROLES, heading_index))
    patterns = _compile_patterns(outline.language)
    start_patterns = [patterns.endnote_heading, LEADING_NOTE_MARK]
    # Under a generic heading within the story, a numbered list may be a character's.
    is_generic = patterns.generic_notes_word.search(outline.paragraphs[heading_index])
    if next_chapter == outline.paragraph_count or not is_generic:
        start_patterns.append(patterns.note_number)
    note_starts = [
        index
        for index in range(heading_index + 1, stop)
        if any(pattern.match(outline.paragraphs[index]) for pattern in start_patterns)
    ]
    if not note_starts and outline.count_body_words(heading_index, stop):
        return None
    preamble_stop = note_starts[0] if note_starts else stop
    if outline.count_words(heading_index + 1, preamble_stop) > outline.max_short_passage_words:
        return None
    for start, next_start in pairwise([*note_starts, stop]):
        has_heading = patterns.endnote_heading.match(outline.paragraphs[start])
        max_words = _MAX_ENDNOTE_WORDS if has_heading else outline.max_short_passage_words
        if outline.count_words(start + 1, next_start) > max_words:
            return Section("notes", heading_index, start + 1)
    return Section("notes", heading_index, stop)


def _match_transcriber_note(outline: Outline, index: int) -> Section | None:
    """Match one paragraph, or a heading near the end of the book with all that follows it."""
    paragraph = outline.paragraphs[index]
    label = match_transcriber_note(paragraph, outline.language)
    if not label:
        return None
    is_heading = label[0] == paragraph
    remaining_word_count = outline.count_words(index, outline.paragraph_count)
    if is_heading and remaining_word_count <= outline.max_subsection_words:
        return Section("notes", index, outline.paragraph_count)
    return Section("notes", index, index + 1)


_MATCHER_BY_ROLE = {
    Role.APPENDIX: _match_appendix,
    Role.CAST: _match_cast,
    Role.ENDING: _match_publisher_matter,
    Role.CONTENTS: _match_publisher_matter,
    Role.NOTES: _match_notes,
    Role.CREDIT: _match_transcriber_note,
}
