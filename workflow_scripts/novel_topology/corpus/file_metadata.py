"""Derive a book's author, title and language from its file."""

import os
from pathlib import Path

from novel_topology.corpus.novel import Novel
from novel_topology.io.spreadsheets import normalize_cell
from novel_topology.preprocessing.formats.headers import BookHeader, read_header


def make_novel_from_file(
    path: Path, *, author: str | None = None, title: str | None = None, language: str | None = None
) -> Novel:
    """Describe a book file. Each field comes from its argument, or else from the file's header.

    Parameters
    ----------
    path : Path
        The book. A missing or damaged file has an empty header, as have all formats except TEI
        and EPUB.
    author, title, language : str, optional
        None takes the header's value. Any string, including "", overrides the header.

    Returns
    -------
    Novel
        Without an id. An empty title is replaced with one derived from the file name.
    """
    header = read_header(path) if None in (author, title, language) else BookHeader()
    if title is None:
        title = header.title
    return Novel(
        author=header.author if author is None else author,
        title=title or derive_title(path.stem),
        source=format_path(path),
        path=path,
        language=header.language if language is None else language,
    )


def format_path(path: Path | str) -> str:
    """Return a path as text. File names need not be valid UTF-8, but tables and HTML must be."""
    return os.fsencode(path).decode(errors="replace")


def derive_title(stem: str) -> str:
    """Convert a file name's stem to a title, with spaces for underscores."""
    text = format_path(stem)
    return normalize_cell(text.replace("_", " ")) or text
