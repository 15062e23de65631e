"""Index a book's paragraphs by role, for the queries of paratext detection."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.headings import (
    CHAPTER_ROLES,
    HEADING_ROLES,
    SECTION_ROLES,
    Role,
    classify_paragraph,
)

_MAX_CONTENTS_ENTRY_WORDS = 100
_MAX_SHORT_PASSAGE_WORDS = 300
_MAX_SUBSECTION_WORDS = 1_000
# In a short book, each of the limits above shrinks to this proportion of its words.
_MAX_LIMIT_PROPORTION = 0.02
# For scripts without spaces between words, the word count is estimated from the length.
_MAX_CHARACTERS_PER_WORD = 12
# The numbers of paragraphs after a heading that are examined.
_TITLE_LOOKAHEAD = 2
_BODY_LOOKAHEAD = 3
# The number of words at the end of a line that show whether it is a wrapped sentence.
_LINE_END_WORDS = 3

_BARE_NUMERAL = re.compile(r"(?:\d+|[IVXLC]+)\b")
_INITIAL_AND_NAME = re.compile(r"[CILVX]\.(?: [^\W\d][\w.'-]*){1,3},?")


class Outline:
    """A book's paragraphs with their roles.

    Indices refer to `paragraphs`, and ranges are half-open. Each `find_next_*` method searches
    strictly after `index`, and returns `paragraph_count` if there is no match.

    Attributes
    ----------
    paragraphs : list of str
    language : Language
    roles : list of Role
        The role of each paragraph, corrected for its context.
    paragraph_count, word_count : int
    max_short_passage_words : float
        The size limit for an epigraph, a dedication, a blurb or a footnote.
    max_subsection_words : float
        The size limit for a subsection of paratext.
    """

    def __init__(self, paragraphs: list[str], language: Language) -> None:
        self.paragraphs = paragraphs
        self.language = language
        self.paragraph_count = len(paragraphs)
        word_counts = [
            max(paragraph.count(" ") + 1, len(paragraph) // _MAX_CHARACTERS_PER_WORD)
            for paragraph in paragraphs
        ]
        self.roles = [
            classify_paragraph(paragraph, word_count, language)
            for paragraph, word_count in zip(paragraphs, word_counts, strict=True)
        ]
        self._reclassify_initials()
        self._reclassify_chapter_titles()
        self._reclassify_sentence_ends()
        self._indices_by_role: dict[Role, list[int]] = {role: [] for role in Role}
        for index, role in enumerate(self.roles):
            self._indices_by_role[role].append(index)

        body_word_counts = [
            word_count if role is Role.BODY else 0
            for word_count, role in zip(word_counts, self.roles, strict=True)
        ]
        self._cumulative_words = [0, *accumulate(word_counts)]
        self._cumulative_body_words = [0, *accumulate(body_word_counts)]
        self.word_count = self._cumulative_words[-1]
        relative_limit = _MAX_LIMIT_PROPORTION * self.word_count
        self.max_short_passage_words = min(_MAX_SHORT_PASSAGE_WORDS, relative_limit)
        self.max_subsection_words = min(_MAX_SUBSECTION_WORDS, relative_limit)

        self._chapters = self._find_chapters()
        self._main_chapters = self._find_main_chapters()

    def count_words(self, start: int, stop: int) -> int:
        """Return the number of words in the range."""
        return self._cumulative_words[stop] - self._cumulative_words[start]

    def count_body_words(self, start: int, stop: int) -> int:
        """Return the number of words in the range's `Role.BODY` paragraphs."""
        return self._cumulative_body_words[stop] - self._cumulative_body_words[start]

    def find_next_role(self, roles: tuple[Role, ...], index: int) -> int:
        """Return the index of the next paragraph with one of `roles`."""
        return min(self._find_successor(self._indices_by_role[role], index) for role in roles)

    def find_next_chapter(self, index: int) -> int:
        """Return the index of the next chapter heading that is not an entry of the contents."""
        return self._find_successor(self._chapters, index)

    def find_next_main_chapter(self, index: int) -> int:
        """Like `find_next_chapter`, but skip a bare "II" if chapters are headed "Chapter II"."""
        return self._find_successor(self._main_chapters, index)

    def find_first_chapter(self) -> int:
        """Return the index of the first chapter heading if it is in the first half, or else 0."""
        index = self.find_next_chapter(-1)
        return index if self.count_words(0, index) < self.word_count / 2 else 0

    def find_last_chapter(self) -> int:
        """Return the index of the last main chapter's heading, or 0 if there is none."""
        return self._main_chapters[-1] if self._main_chapters else 0

    def is_volume_boundary(self, index: int) -> bool:
        """Return whether `index` is the end of the book or the heading of a first chapter."""
        return index == self.paragraph_count or self.roles[index] is Role.FIRST_CHAPTER

    def may_contain_story(self, start: int, stop: int) -> bool:
        """Return whether body text exceeds two short passages in total, or one in a single run."""
        limit = self.max_short_passage_words
        if self.count_body_words(start, stop) > 2 * limit:
            return True
        separators = [index for index in range(start, stop) if self.roles[index] is not Role.BODY]
        return any(
            self.count_words(separator + 1, next_separator) > limit
            for separator, next_separator in pairwise([start - 1, *separators, stop])
        )

    def _find_successor(self, sorted_indices: list[int], index: int) -> int:
        position = bisect_right(sorted_indices, index)
        return sorted_indices[position] if position < len(sorted_indices) else self.paragraph_count

    def _get_following_roles(self, index: int, count: int) -> list[Role]:
        return self.roles[index + 1 : index + 1 + count]

    def _reclassify_initials(self) -> None:
        """On a title page, "L. Mary Fenn" is not chapter 50, and "I. Fenn" is not chapter 1."""
        headings = [index for index, role in enumerate(self.roles) if role in CHAPTER_ROLES]
        for index, next_heading in pairwise([*headings, self.paragraph_count]):
            if not self._is_author_name(index, next_heading):
                return
            self.roles[index] = Role.TITLE

    def _is_author_name(self, index: int, next_heading: int) -> bool:
        if not _INITIAL_AND_NAME.fullmatch(self.paragraphs[index].strip("#* ")):
            return False
        if self.roles[index] is not Role.FIRST_CHAPTER:
            return (
                self._get_following_roles(index, _BODY_LOOKAHEAD) != [Role.BODY] * _BODY_LOOKAHEAD
            )
        if next_heading < self.paragraph_count and self.roles[next_heading] is Role.CHAPTER:
            return False
        if index > 0 and self.paragraphs[index - 1].lower() in self.language.headings.byline:
            return True
        following_roles = self._get_following_roles(index, _TITLE_LOOKAHEAD)
        return any(role in SECTION_ROLES for role in following_roles)

    def _reclassify_chapter_titles(self) -> None:
        """A chapter's title may equal a section heading, such as "Introduction"."""
        volume_unit = self.language.headings.volume_unit
        untitled_chapter = re.compile(rf"(?!{volume_unit})(?:\S+ ){{0,2}}\S+", re.IGNORECASE)
        for index in range(1, self.paragraph_count):
            if self.roles[index] not in SECTION_ROLES or self.roles[index - 1] not in CHAPTER_ROLES:
                continue
            # A chapter heading directly after another is the last entry of the contents.
            follows_contents = index > 1 and self.roles[index - 2] is Role.CHAPTER
            precedes_body = Role.BODY in self._get_following_roles(index, _TITLE_LOOKAHEAD)
            chapter_heading = self.paragraphs[index - 1]
            if (
                precedes_body
                and not follows_contents
                and untitled_chapter.fullmatch(chapter_heading)
            ):
                self.roles[index] = Role.TITLE

    def _reclassify_sentence_ends(self) -> None:
        """Wrapping can leave a sentence's last word, such as "Index.", alone on a line."""
        for index, (previous, paragraph) in enumerate(pairwise(self.paragraphs), start=1):
            if self.roles[index] not in SECTION_ROLES:
                continue
            if paragraph[-1] in ".!" and not paragraph.isupper() and _ends_mid_sentence(previous):
                self.roles[index] = Role.BODY

    def _find_chapters(self) -> list[int]:
        """Return the chapter headings that precede a chapter, unlike entries of the contents."""
        headings = [index for index, role in enumerate(self.roles) if role in HEADING_ROLES]
        chapters = []
        is_in_contents = False
        for index, stop in pairwise([*headings, self.paragraph_count]):
            if self.roles[index] in SECTION_ROLES:
                is_in_contents = self.roles[index] is Role.CONTENTS
            elif is_in_contents and self._is_contents_entry(index, stop):
                continue
            elif self.count_body_words(index, stop):
                chapters.append(index)
                is_in_contents = False
        return chapters

    def _is_contents_entry(self, index: int, stop: int) -> bool:
        """An entry may have a synopsis. The last first chapter is no entry, however short."""
        is_last_first_chapter = (
            self.roles[index] is Role.FIRST_CHAPTER
            and self.find_next_role((Role.FIRST_CHAPTER,), index) == self.paragraph_count
        )
        max_words = min(_MAX_CONTENTS_ENTRY_WORDS, self.max_short_passage_words)
        return not is_last_first_chapter and self.count_body_words(index, stop) <= max_words

    def _find_main_chapters(self) -> list[int]:
        """Exclude bare numerals within a volume, unless the book's first chapter has one."""
        if not self._chapters or _BARE_NUMERAL.match(self.paragraphs[self._chapters[0]]):
            return self._chapters
        return [
            index
            for index in self._chapters
            if not _BARE_NUMERAL.match(self.paragraphs[index]) or self.is_volume_boundary(index)
        ]


def _ends_mid_sentence(paragraph: str) -> bool:
    last_words = paragraph.rsplit(maxsplit=_LINE_END_WORDS)[1:]
    return (
        len(last_words) == _LINE_END_WORDS
        and last_words[-1][-1].isalpha()
        and any(map(str.islower, last_words))
    )
