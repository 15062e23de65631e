"""Find the bracketed passages that are paratext: tagged notes, captions and editors' remarks."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from novel_topology.lang import etext_markers
from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.annotated_text import AnnotatedText, RemovableSpan
from novel_topology.preprocessing.cleaning.note_marks import NOTE_MARK

_BRACKET = re.compile(r"[\[\]{}]")
# An edition is annotated if it has this many remarks, of which enough are scholarly.
_MIN_ANNOTATED_REMARKS = 10
_MIN_SCHOLARLY_REMARKS = 5
_MIN_SCHOLARLY_PROPORTION = 0.25
# With this many remarks, a small proportion in the first person are the editor's too.
_MIN_HEAVILY_ANNOTATED_REMARKS = 30
_MAX_FIRST_PERSON_PROPORTION = 0.25
# In characters.
_MAX_NOTE_LENGTH = 25_000
_MAX_CAPTION_LENGTH = 1_000
_MAX_SIGNATURE_LENGTH = 30


class _Patterns(NamedTuple):
    # The start of a note or, if the group `illustration` matches, of a caption.
    tag: re.Pattern[str]
    note_label: re.Pattern[str]
    first_person: re.Pattern[str]
    editor_signature: re.Pattern[str]
    scholarly_term: re.Pattern[str]
    chapter_line: re.Pattern[str]


class _BracketSpan(NamedTuple):
    """The characters from an opening bracket to its closing one, or else to the paragraph's end."""

    start: int
    stop: int
    is_closed: bool


@cache
def _compile_patterns(language: Language) -> _Patterns:
    paratext = language.paratext
    illustration = (
        rf"{etext_markers.ILLUSTRATION_TAG}|(?:{paratext.illustration_tag})\b(?! (?-i:[a-z]))"
    )
    note = f"{etext_markers.NOTE_TAG}|{paratext.note_tag}"
    return _Patterns(
        tag=re.compile(rf"[\[{{] ?(?:(?P<illustration>{illustration})|{note})", re.IGNORECASE),
        note_label=re.compile(rf"[\[{{] ?(?:{paratext.note_label})", re.IGNORECASE),
        # Only near the start of a remark, and before any quotation.
        first_person=re.compile(rf"[^\"]{{0,60}}?(?<!')\b(?:{paratext.first_person})"),
        editor_signature=re.compile(rf"[-.] ?(?:{paratext.editor_signature})\b\W*$"),
        scholarly_term=re.compile(
            rf"\b(?:1[0-9]{{3}}|{paratext.scholarly_terms})\b|"
            rf"^\[(?!{paratext.narrator_label})[\w ,'-]{{1,30}}: "
        ),
        chapter_line=re.compile(rf"\n(?:{language.headings.chapter_line}) "),
    )


def annotate_brackets(text: str, language: Language) -> AnnotatedText:
    """Mark the bracketed paratext in `text`. A span may cover several paragraphs."""
    segments: list[str] = []
    spans = []
    position = 0
    for category, start, stop in _classify_brackets(text, _compile_patterns(language)):
        if start < position:
            continue
        preceding_text = text[position:start].rstrip(" ")
        segments.append(preceding_text)
        spans.append(RemovableSpan(category, len(segments), len(segments) + 1))
        segments.append(text[position + len(preceding_text) : stop])
        # A space separates the words on either side of the removed span.
        segments.append(" " if text[stop : stop + 1].isalnum() else "")
        position = stop
    segments.append(text[position:])
    return AnnotatedText(segments, spans)


def _classify_brackets(text: str, patterns: _Patterns) -> Iterator[tuple[str, int, int]]:
    """Yield the category, start offset and stop offset of each bracketed passage to remove."""
    brackets = list(_find_brackets(text, patterns))
    labelled_remarks = {}
    unlabelled_remarks = {}
    for start, stop, is_closed in brackets:
        if (
            not is_closed
            or patterns.tag.match(text, start)
            or NOTE_MARK.fullmatch(text, start, stop)
        ):
            continue
        if patterns.note_label.match(text, start):
            labelled_remarks[start] = text[start:stop]
        elif text[start] == "[":
            unlabelled_remarks[start] = text[start:stop]
    note_starts = _select_editorial_remarks(labelled_remarks, patterns)
    remark_starts = _select_editorial_remarks(unlabelled_remarks, patterns)

    for start, stop, _ in brackets:
        tag = patterns.tag.match(text, start)
        if tag and tag["illustration"]:
            yield "illustrations", start, stop
        elif tag or start in note_starts:
            yield "notes", start, stop
        elif start in remark_starts:
            yield "bracketed remarks", start, stop


def _select_editorial_remarks(remarks: dict[int, str], patterns: _Patterns) -> set[int]:
    """Return the keys of the `remarks` that an editor wrote.

    Narrators also put remarks in brackets, and may even label them as notes.
    """
    signed = set()
    first_person = set()
    scholarly_count = 0
    for start, remark in remarks.items():
        if patterns.editor_signature.search(remark[-_MAX_SIGNATURE_LENGTH:]):
            signed.add(start)
        if patterns.first_person.match(remark):
            first_person.add(start)
        elif patterns.scholarly_term.search(remark):
            scholarly_count += 1
    impersonal = remarks.keys() - first_person

    min_scholarly_count = max(_MIN_SCHOLARLY_REMARKS, _MIN_SCHOLARLY_PROPORTION * len(remarks))
    if len(remarks) < _MIN_ANNOTATED_REMARKS or scholarly_count < min_scholarly_count:
        return signed | {start for start in impersonal if patterns.note_label.match(remarks[start])}
    is_first_person_rare = len(first_person) < _MAX_FIRST_PERSON_PROPORTION * len(remarks)
    if len(remarks) >= _MIN_HEAVILY_ANNOTATED_REMARKS and is_first_person_rare:
        return set(remarks)
    return signed | impersonal


def _find_brackets(text: str, patterns: _Patterns) -> Iterator[_BracketSpan]:
    """Yield the outermost bracket pairs, and the unclosed brackets that start a paragraph."""
    previous_stop = 0
    for start, stop in _pair_brackets(text).items():
        if start < previous_stop:
            continue
        tag = patterns.tag.match(text, start)
        max_length = _MAX_CAPTION_LENGTH if tag and tag["illustration"] else _MAX_NOTE_LENGTH
        if (
            stop is not None
            and stop - start <= max_length
            and not patterns.chapter_line.search(text, start, stop)
        ):
            previous_stop = stop
            yield _BracketSpan(start, stop, is_closed=True)
        elif start == 0 or text[start - 1] == "\n":
            paragraph_end = text.find("\n", start, start + _MAX_CAPTION_LENGTH)
            if paragraph_end != -1:
                yield _BracketSpan(start, paragraph_end, is_closed=False)


def _pair_brackets(text: str) -> dict[int, int | None]:
    """Map each opening bracket's offset, in order, to the offset after its closing bracket."""
    open_offsets = []
    stop_by_start: dict[int, int | None] = {}
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "[{":
            open_offsets.append(bracket.start())
            stop_by_start[bracket.start()] = None
        elif open_offsets:
            stop_by_start[open_offsets.pop()] = bracket.end()
    return stop_by_start
