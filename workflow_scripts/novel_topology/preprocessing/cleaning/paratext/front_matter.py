"""Find the title page, contents, prefaces and list of characters that precede the story."""

from collections.abc import Iterator
from itertools import pairwise

from novel_topology.preprocessing.cleaning.headings import (
    CHAPTER_ROLES,
    HEADING_ROLES,
    Role,
    may_be_sentence,
)
from novel_topology.preprocessing.cleaning.outline import Outline
from novel_topology.preprocessing.cleaning.paratext.commentary import has_book_terms
from novel_topology.preprocessing.cleaning.paratext.sections import (
    Section,
    find_cast_end,
    find_preface_end,
    find_story_subheading,
    find_subheadings,
)

# Of the book's words.
_MAX_FRONT_MATTER_PROPORTION = 0.35
# Applies only if no first chapter marks the end of the front matter.
_MAX_PREFACE_WORDS = 3_000

_PREFACE = "preface"
_TITLE_PAGE = "title page"
_CATEGORY_BY_ROLE = {
    Role.PREFACE: _PREFACE,
    Role.APPENDIX: _PREFACE,
    Role.CONTENTS: "contents",
    Role.CAST: "list of characters",
}


def find_front_matter(outline: Outline) -> tuple[list[Section], int]:
    """Find the sections that precede the story.

    Parameters
    ----------
    outline : Outline

    Returns
    -------
    sections : list of Section
        In order. A section may be empty, and story may lie between two sections.
    story_start : int
        The index of the paragraph at which the search ended.
    """
    chapter_index = outline.find_next_chapter(-1)
    has_first_chapter = (
        chapter_index < outline.paragraph_count
        and outline.roles[chapter_index] is Role.FIRST_CHAPTER
        and _is_within_size_limit(outline, chapter_index)
    )
    if not has_first_chapter:
        sections = list(_find_sections_before_body(outline))
        story_start = sections[-1].stop if sections else 0
        return sections, story_start
    # The headings of the first volume and part belong to the story.
    while chapter_index > 0 and outline.roles[chapter_index - 1] is Role.FIRST_CHAPTER:
        chapter_index -= 1
    return list(_find_sections_before_chapter(outline, chapter_index)), chapter_index


def _is_within_size_limit(outline: Outline, stop: int) -> bool:
    return outline.count_words(0, stop) <= _MAX_FRONT_MATTER_PROPORTION * outline.word_count


def _find_sections_before_chapter(outline: Outline, chapter_index: int) -> Iterator[Section]:
    roles = outline.roles
    headings = [index for index in range(1, chapter_index) if roles[index] in _CATEGORY_BY_ROLE]
    for start, stop in pairwise([0, *headings, chapter_index]):
        category = _CATEGORY_BY_ROLE.get(roles[start], _TITLE_PAGE)
        may_contain_story = outline.may_contain_story(start, stop)
        if category == _PREFACE:
            end = find_preface_end(outline, start, find_story_subheading(outline, start, stop))
        elif may_contain_story and roles[start] is Role.CAST:
            end = find_cast_end(outline, start, stop)
        elif may_contain_story or (
            category == _TITLE_PAGE and _has_narrative(outline, start, stop)
        ):
            end = outline.find_next_role((Role.BODY,), start - 1)
        else:
            end = stop
        yield Section(category, start, end)


def _has_narrative(outline: Outline, start: int, stop: int) -> bool:
    """Return whether the range has more body text than an epigraph, and is not a blurb."""
    if outline.count_body_words(start, stop) <= outline.max_short_passage_words:
        return False
    return not has_book_terms(outline.paragraphs[start:stop], outline.language)


def _find_sections_before_body(outline: Outline) -> Iterator[Section]:
    """Yield the headings, lists and prefaces up to the story's first sentence."""
    start = 0
    while start < outline.paragraph_count:
        role = outline.roles[start]
        if role is Role.BODY or role in CHAPTER_ROLES:
            return
        if role is Role.PREFACE:
            next_heading = outline.find_next_role(HEADING_ROLES, start)
            stop = next(find_subheadings(outline, start, next_heading), next_heading)
            if outline.count_words(start, stop) > _MAX_PREFACE_WORDS:
                return
            preface_end = find_preface_end(outline, start, stop)
            if preface_end < stop:
                yield Section(_PREFACE, start, preface_end)
                return
        elif role is Role.CAST:
            next_heading = outline.find_next_role(HEADING_ROLES, start)
            stop = max(start + 1, find_cast_end(outline, start, next_heading))
        elif role is Role.CONTENTS:
            next_text = outline.find_next_role((Role.BODY, Role.PREFACE), start)
            stop = min(next_text, outline.find_next_chapter(start))
        elif role is not Role.CREDIT and may_be_sentence(
            outline.paragraphs[start], outline.language
        ):
            return
        else:
            stop = start + 1
        if not _is_within_size_limit(outline, stop):
            return
        yield Section(_CATEGORY_BY_ROLE.get(role, _TITLE_PAGE), start, stop)
        start = stop
