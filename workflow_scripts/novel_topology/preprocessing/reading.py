"""Read a book file in any supported format, determine its language, and clean its text."""

import logging
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from novel_topology.errors import InputError
from novel_topology.lang.detection import resolve_language
from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.cleaning.annotated_text import AnnotatedText
from novel_topology.preprocessing.cleaning.gutenberg import strip_gutenberg
from novel_topology.preprocessing.cleaning.pipeline import clean_text
from novel_topology.preprocessing.cleaning.removal_log import Cut, RemovalLog
from novel_topology.preprocessing.formats.files import BOOK_SUFFIXES, decode_book, read_book_bytes
from novel_topology.text.tokenization import WORD, tokenize

logger = logging.getLogger(__name__)

MIN_WORDS = 200
MAX_TOKEN_LENGTH = 1_000
_MARKUP_START = re.compile(r"\s*(?:<\?xml|<!doctype|<html|<tei|\{\\rtf)", re.IGNORECASE)


@dataclass(frozen=True)
class CleanedNovel:
    """A book without its paratext.

    Attributes
    ----------
    text : str
        One paragraph per line.
    cuts : list of Cut
        What cleaning removed.
    language : str
        The code of the language whose rules cleaned the text, or "" if it is unknown.
    """

    text: str
    cuts: list[Cut]
    language: str


def read_novel(path: Path, *, start: str = "", end: str = "", language: str = "") -> CleanedNovel:
    """Read and clean a book.

    Parameters
    ----------
    path : Path
        A file with one of the `BOOK_SUFFIXES`.
    start, end : str
        The story's first and last words. Each replaces the cleaning rules for its end of the book.
    language : str
        The declared language code. If it is "", or if the text clearly contradicts it, the
        language is detected before cleaning.

    Returns
    -------
    CleanedNovel

    Raises
    ------
    InputError
        If the file is unusable. The message omits the file's name, which the caller prepends.
    """
    removal_log = RemovalLog()
    start, end = start.strip(), end.strip()
    raw_text = _extract_text(path).remove_spans(removal_log, start, end)
    _check_token_length(raw_text)
    # Project Gutenberg's English licence can be longer than a short story.
    code = resolve_language(strip_gutenberg(raw_text, RemovalLog()), language)
    if language and code != language:
        logger.warning(
            "The book is declared to be in the language %s, but its text is in %s, and is read as "
            "such. Correct its `language` in the corpus table, which decides what it is compared "
            "with.",
            language,
            code,
        )
    text = clean_text(raw_text, get_language(code), removal_log, start=start, end=end)
    word_count = len(list(islice(WORD.finditer(text), MIN_WORDS)))
    if word_count < MIN_WORDS:
        raise InputError(
            f"has {word_count} words left after cleaning, and needs {MIN_WORDS}. Check that it "
            "holds the whole story, or set `start` and `end` in the corpus table."
        )
    return CleanedNovel(text, removal_log.summarize_cuts(), code)


def _extract_text(path: Path) -> AnnotatedText:
    content = read_book_bytes(path)
    suffix = path.suffix.lower()
    if suffix not in BOOK_SUFFIXES:
        raise InputError(
            f"is in a format that is not read. Save it as one of {', '.join(BOOK_SUFFIXES)}."
        )
    if suffix == ".txt":
        text = decode_book(content)
        if _MARKUP_START.match(text):
            raise InputError(
                "holds markup, not plain text. Name it .html or .xml, or save it as plain text."
            )
        return AnnotatedText([text], [])

    # These import lxml, which plain text, the usual case, does not need.
    from novel_topology.preprocessing.formats.epub import read_epub
    from novel_topology.preprocessing.formats.html import read_html
    from novel_topology.preprocessing.formats.manuscripts import read_docx, read_markdown
    from novel_topology.preprocessing.formats.tei import read_xml

    readers = {
        ".epub": read_epub,
        ".xml": read_xml,
        ".tei": read_xml,
        ".docx": read_docx,
        ".md": read_markdown,
        ".markdown": read_markdown,
    }
    return readers.get(suffix, read_html)(content)


def _check_token_length(text: str) -> None:
    # Fast path: an overlong token would cover a whole window, which would then have no space.
    window = MAX_TOKEN_LENGTH // 2
    window_starts = range(0, len(text) - window + 1, window)
    if all(" " in text[start : start + window] for start in window_starts):
        return
    long_chunks = [chunk for chunk in text.split() if len(chunk) > MAX_TOKEN_LENGTH]
    longest = max(tokenize(" ".join(long_chunks)), key=len, default="")
    if len(longest) > MAX_TOKEN_LENGTH:
        raise InputError(
            f"has a word of {len(longest):,} characters, over the limit of {MAX_TOKEN_LENGTH:,}. "
            f"Remove it; it starts {longest[:20]!r}."
        )
