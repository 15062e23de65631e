"""Run the cleaning steps on a book's text."""

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.brackets import annotate_brackets
from novel_topology.preprocessing.cleaning.gutenberg import strip_gutenberg
from novel_topology.preprocessing.cleaning.note_marks import is_footnote, strip_note_marks
from novel_topology.preprocessing.cleaning.outline import Outline
from novel_topology.preprocessing.cleaning.page_headers.removal import strip_page_headers
from novel_topology.preprocessing.cleaning.paragraphs import unwrap_paragraphs
from novel_topology.preprocessing.cleaning.paratext.back_matter import find_back_matter
from novel_topology.preprocessing.cleaning.paratext.front_matter import find_front_matter
from novel_topology.preprocessing.cleaning.paratext.sections import Section
from novel_topology.preprocessing.cleaning.phrases import find_end_offset, find_start_offset
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog
from novel_topology.preprocessing.cleaning.typography import (
    normalize_typography,
    remove_punctuation_spaces,
)
from novel_topology.text.tokenization import WORD


def clean_text(
    text: str, language: Language, removal_log: RemovalLog, *, start: str = "", end: str = ""
) -> str:
    """Remove a book's paratext, and normalize its typography and layout.

    Parameters
    ----------
    text : str
        The decoded text, without markup.
    language : Language
        Supplies the vocabulary of headings, notes and page headers.
    removal_log : RemovalLog
        Receives each removed passage.
    start, end : str
        The story's first and last words, or "". `start` replaces the detection of paratext up to
        the first chapter, and `end` replaces it from the last chapter on.

    Returns
    -------
    str
        One paragraph per line, each with a final newline.

    Raises
    ------
    InputError
        If `start` or `end` does not occur exactly once.
    """
    text = normalize_typography(text)
    text = strip_gutenberg(text, removal_log)
    text = strip_page_headers(text, language, removal_log)
    text = unwrap_paragraphs(text)
    text = annotate_brackets(text, language).remove_spans(removal_log, start, end)
    text = remove_punctuation_spaces(text)
    text = _trim_to_phrases(text, start, end, removal_log)

    paragraphs = list(filter(None, map(str.strip, text.split("\n"))))
    outline = Outline(paragraphs, language)
    removed_indices: set[int] = set()
    for section in _find_paratext(outline, has_start=bool(start), has_end=bool(end)):
        passage = "\n".join(paragraphs[section.start : section.stop])
        removal_log.add_passage(section.category, passage)
        removed_indices.update(range(section.start, section.stop))

    # The paragraph with the `end` phrase is kept even if it is a footnote.
    end_index = len(paragraphs) - 1 if end else None
    lines = []
    for index, paragraph in enumerate(paragraphs):
        if index in removed_indices:
            continue
        if is_footnote(paragraphs, index) and index != end_index:
            removal_log.add_passage("notes", paragraph)
            continue
        line = strip_note_marks(paragraph, removal_log)
        if WORD.search(line):
            lines.append(line + "\n")
    return "".join(lines)


def _trim_to_phrases(text: str, start: str, end: str, removal_log: RemovalLog) -> str:
    if start:
        offset = find_start_offset(text, start)
        removal_log.add_passage("before `start`", text[:offset])
        text = text[offset:]
    if end:
        offset = find_end_offset(text, end)
        removal_log.add_passage("after `end`", text[offset:])
        text = text[:offset]
    return text


def _find_paratext(outline: Outline, *, has_start: bool, has_end: bool) -> list[Section]:
    front_matter: list[Section] = []
    if has_start:
        story_start = outline.find_first_chapter()
    else:
        front_matter, story_start = find_front_matter(outline)
    max_stop = outline.find_last_chapter() if has_end else outline.paragraph_count
    back_matter = find_back_matter(outline, story_start)
    return front_matter + [section for section in back_matter if section.stop <= max_stop]
