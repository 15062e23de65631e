"""Classify a paragraph as a chapter heading, a section heading, a list or body text."""

import re
from enum import Enum, auto
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

from novel_topology.lang import etext_markers
from novel_topology.lang.language import NO_MATCH, Language
from novel_topology.lang.registry import get_language


class Role(Enum):
    """The function of a paragraph in a book."""

    FIRST_CHAPTER = auto()
    CHAPTER = auto()
    PREFACE = auto()
    CONTENTS = auto()
    CAST = auto()  # The heading of a list of characters.
    NOTES = auto()
    APPENDIX = auto()
    ENDING = auto()  # The line that closes a book or a volume.
    CREDIT = auto()  # A legal notice, or a note by the e-text's producer.
    TITLE = auto()  # Any other heading, or a row of asterisks.
    LIST = auto()  # Words that form no sentence: an imprint, entries of a table of contents.
    BODY = auto()


CHAPTER_ROLES = (Role.FIRST_CHAPTER, Role.CHAPTER)
SECTION_ROLES = (Role.PREFACE, Role.CONTENTS, Role.CAST, Role.NOTES, Role.APPENDIX, Role.ENDING)
HEADING_ROLES = CHAPTER_ROLES + SECTION_ROLES

_MAX_TITLE_WORDS = 12
_MAX_HEADING_WORDS = 25
_MAX_CREDIT_WORDS = 120
_MAX_SENTENCE_FRAGMENT_WORDS = 40
_MIN_SENTENCE_WORDS = 3
# In characters.
_MAX_HEADING_LENGTH = 400
_SAMPLE_LENGTH = 400
_SENTENCE_END_LENGTH = 6
# Proportions of the sampled words that have a capital or are numbers.
_MAX_BODY_CAPITALIZED_PROPORTION = 0.55
_MIN_SYNOPSIS_CAPITALIZED_PROPORTION = 0.3
_MAX_SYNOPSIS_WORDS_PER_DASH = 7
_MAX_BODY_CHAPTER_WORDS = 2

_ROMAN_NUMERAL = r"(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})"
_NUMBERED_TITLE = re.compile(r"(?:(?P<first>I)|[IVXL]+) [^a-z]+$")
_ISBN = re.compile(etext_markers.ISBN)
_SENTENCE_END = re.compile(r"[.!?:;,—。！？」][\"')\]]*$|[\"']$")
_SPEECH = re.compile(r"[\"'—「]|.*[!?][\"']?$")
_HEADING_DECORATIONS = "#*=~— "  # Includes Markdown's heading marks.


class _Patterns(NamedTuple):
    unit_and_number: re.Pattern[str]
    # All forms of chapter heading, in order of priority. The group `first` marks a first chapter.
    chapters: list[re.Pattern[str]]
    sections: dict[Role, re.Pattern[str]]
    transcriber_note: re.Pattern[str]
    credit: re.Pattern[str]
    # A lower-case word that a title would capitalize.
    lower_case_word: re.Pattern[str]
    chapter_word: re.Pattern[str]


@cache
def _compile_patterns(language: Language) -> _Patterns:
    headings = language.headings
    unit = f"(?:{headings.unit})"
    article = f"(?:{headings.article})?"
    cardinal = rf"(?P<first>i|0?1|{headings.first})|\d{{1,3}}|{_ROMAN_NUMERAL}|{headings.number}"
    number = rf"(?:{cardinal}|{headings.ordinal})(?![\w'])"
    unit_and_number = re.compile(rf"{unit} ?{article}{number}", re.IGNORECASE)
    other_chapter_sources = [
        rf"{article}{number} {unit}\b",
        # A number alone, except a capitalized word with punctuation, which is a sentence.
        rf"(?!(?-i:[A-Z][a-z]+)\W$)(?:{cardinal})(?:$|[.:—](?!\d| ?\w\.))",
        rf"{article}(?:(?P<first>{headings.prologue})|{headings.epilogue})\b",
    ]
    other_chapters = [re.compile(source, re.IGNORECASE) for source in other_chapter_sources]

    transcriber_note = f"{etext_markers.TRANSCRIBER_NOTE}|{language.paratext.transcriber_note}"
    notes = f"{etext_markers.FOOTNOTES_HEADING}|{headings.notes}"
    sections = {
        Role.CONTENTS: headings.contents,
        Role.CAST: headings.cast,
        Role.NOTES: f"(?!{etext_markers.TRANSCRIBER}|{transcriber_note})(?:{notes})",
        Role.PREFACE: headings.preface,
        Role.APPENDIX: headings.appendix,
        Role.ENDING: headings.ending,
    }
    minor_word = "|".join(sorted(headings.minor_words)) or NO_MATCH
    return _Patterns(
        unit_and_number=unit_and_number,
        chapters=[unit_and_number, *other_chapters, _NUMBERED_TITLE],
        sections={role: re.compile(source, re.IGNORECASE) for role, source in sections.items()},
        transcriber_note=re.compile(rf"\W*(?:{transcriber_note})\W*", re.IGNORECASE),
        credit=re.compile(rf"\W*(?:{etext_markers.CREDIT}|{transcriber_note})", re.IGNORECASE),
        lower_case_word=re.compile(rf" (?!(?:{minor_word}) )[a-zß-ÿа-я]"),
        chapter_word=re.compile(headings.chapter_word),
    )


def classify_paragraph(paragraph: str, word_count: int, language: Language) -> Role:
    """Return the role of a non-empty `paragraph`, regardless of its neighbours."""
    patterns = _compile_patterns(language)
    if paragraph.startswith("#") and word_count <= _MAX_TITLE_WORDS:
        form = Role.TITLE
    else:
        form = _classify_form(paragraph, word_count, patterns)
    if word_count > _MAX_CREDIT_WORDS:
        return form
    if word_count <= _MAX_HEADING_WORDS and len(paragraph) <= _MAX_HEADING_LENGTH:
        role = _classify_chapter_heading(paragraph, form, patterns)
        if role is None and form is not Role.BODY:
            role = _classify_section_heading(paragraph, patterns)
        if role is not None:
            return role
    return Role.CREDIT if _is_credit(paragraph, patterns) else form


def may_start_chapter(line: str) -> bool:
    """Return whether `line` is a chapter heading, in a book whose language is not yet known."""
    return classify_paragraph(line, len(line.split()), get_language("")) in CHAPTER_ROLES


def is_chapter_heading(line: str, language: Language) -> bool:
    """Return whether `line` starts with a unit, such as a chapter, and its number."""
    return bool(_compile_patterns(language).unit_and_number.match(line))


def may_be_sentence(paragraph: str, language: Language) -> bool:
    """Apply a looser test than that for `Role.BODY`, which a sentence full of names also passes."""
    lower_case_word = _compile_patterns(language).lower_case_word
    return _has_sentence_end(paragraph) and bool(lower_case_word.search(paragraph))


def match_transcriber_note(paragraph: str, language: Language) -> re.Match[str] | None:
    """Match the label of a transcriber's note, and its punctuation, at the start of `paragraph`."""
    return _compile_patterns(language).transcriber_note.match(paragraph)


def _classify_form(paragraph: str, word_count: int, patterns: _Patterns) -> Role:
    """Return `BODY`, `LIST` or `TITLE`, according to capitals, digits and punctuation."""
    sample = paragraph[:_SAMPLE_LENGTH]
    words = sample.replace("—", " ").split()
    # Most words are in lower case, and `filterfalse` skips them fastest.
    capitalized_count = sum(
        [word != word.lower() or word.isdigit() for word in filterfalse(str.islower, words)]
    )
    has_few_capitals = capitalized_count < _MAX_BODY_CAPITALIZED_PROPORTION * len(words)
    is_sentence_case = has_few_capitals and any(map(str.isalpha, paragraph))

    if word_count <= _MAX_TITLE_WORDS:
        if _SPEECH.match(paragraph) and paragraph != "—":
            return Role.BODY
        if is_sentence_case and word_count >= _MIN_SENTENCE_WORDS and _has_sentence_end(paragraph):
            return Role.BODY
        return Role.TITLE

    is_synopsis = (
        paragraph.count("—") * _MAX_SYNOPSIS_WORDS_PER_DASH > word_count
        and capitalized_count > _MIN_SYNOPSIS_CAPITALIZED_PROPORTION * len(words)
    )
    if is_synopsis or not is_sentence_case:
        return Role.LIST
    if len(patterns.chapter_word.findall(sample.lower())) > _MAX_BODY_CHAPTER_WORDS:
        return Role.LIST
    if word_count > _MAX_SENTENCE_FRAGMENT_WORDS or _has_sentence_end(paragraph):
        return Role.BODY
    return Role.LIST


def _classify_chapter_heading(paragraph: str, form: Role, patterns: _Patterns) -> Role | None:
    heading = paragraph.lstrip("#*[ ").rstrip("]#*= ")
    for pattern in patterns.chapters:
        match = pattern.match(heading)
        if not match:
            continue
        if form is Role.BODY:
            # "Part one of the plan had failed." is a sentence, but "Chapter 1. In which" is not.
            remainder = heading[match.end() :].lstrip(" ,;")
            if pattern is not patterns.unit_and_number or remainder[:1].islower():
                return None
        return Role.FIRST_CHAPTER if match["first"] else Role.CHAPTER
    return None


def _classify_section_heading(paragraph: str, patterns: _Patterns) -> Role | None:
    if paragraph[0] in "\"'—" or paragraph[0].islower():
        return None
    heading = paragraph.strip(_HEADING_DECORATIONS)
    for role, pattern in patterns.sections.items():
        if pattern.match(heading):
            return role
    return None


def _is_credit(paragraph: str, patterns: _Patterns) -> bool:
    lower_case = paragraph.lower()
    for phrase in etext_markers.LEGAL_PHRASES:
        if phrase in lower_case:
            return True
    return bool(_ISBN.search(lower_case) or patterns.credit.match(paragraph))


def _has_sentence_end(paragraph: str) -> bool:
    return bool(_SENTENCE_END.search(paragraph[-_SENTENCE_END_LENGTH:]))
