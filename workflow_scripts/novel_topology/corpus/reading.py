"""Read a whole corpus into memory, as a DataFrame of books."""

import logging
import os
import tempfile
from pathlib import Path

import pandas as pd
from platformdirs import user_cache_path

from novel_topology.corpus.archives import unpack_archive
from novel_topology.corpus.book import Book, load_stored_book, open_book
from novel_topology.corpus.builtin import GUTENBERG_MIRROR
from novel_topology.corpus.checksums import compute_book_checksum
from novel_topology.corpus.corrections import find_unmatched_corrections, read_corrections
from novel_topology.corpus.download import download_novel
from novel_topology.corpus.loading import load_corpus
from novel_topology.corpus.novel import Novel
from novel_topology.corpus.precomputed import find_usable_archives
from novel_topology.corpus.validation import raise_on_problems, validate_books
from novel_topology.progress import track_progress
from novel_topology.settings import Ner

logger = logging.getLogger(__name__)


def read_corpus(
    name_or_path: str | os.PathLike[str],
    *,
    corrections: str | os.PathLike[str] = "",
    ner: Ner | None = None,
    gpu: bool = False,
    precomputed: bool = True,
    mirror: str | os.PathLike[str] = "",
) -> pd.DataFrame:
    """Read and clean the books of a corpus. A book is tagged only when its cast is needed.

    Parameters
    ----------
    name_or_path : str or path-like
        A built-in corpus, a directory of books, a table that lists them, or a single book.
    corrections : str or path-like, optional
        A table of corrections to the casts.
    ner : Ner, optional
        The tagger's settings.
    gpu : bool
        Whether to tag on a GPU.
    precomputed : bool
        Whether to use the shipped results for built-in books. Those books then have no `text`.
    mirror : str or path-like, optional
        A local directory that replaces downloads.

    Returns
    -------
    DataFrame
        One row per novel, indexed and sorted by its id. The columns are `author`, `title`, `book`,
        `work` and `language`, followed by the other columns of a corpus table. An unknown author
        is "".

    Raises
    ------
    InputError
        Listing every invalid row, unreadable book, duplicate or unmatched correction.
    """
    ner = ner or Ner()
    corpus = load_corpus(os.fspath(name_or_path))
    for note in corpus.notes:
        logger.warning(note)
    archives = find_usable_archives(corpus.novels, ner) if precomputed else {}
    books = []
    for novel in track_progress(corpus.novels, "Books"):
        if novel.id in archives:
            books.append(load_precomputed_book(archives[novel.id]))
        else:
            books.append(_read_novel_file(novel, ner, os.fspath(mirror)))

    manifest, problems = validate_books(corpus, [book.record for book in books])
    raise_on_problems(problems)
    for book, entry in zip(books, manifest.novels, strict=True):
        book.update_from_entry(entry)
        book.gpu = gpu
        book.corrections = []
    if corrections:
        _attach_corrections(corrections, corpus.novels, books)
    rows = [_make_row(novel, book) for novel, book in zip(corpus.novels, books, strict=True)]
    return pd.DataFrame(rows, index=pd.Index(manifest.ids, name="novel"))


def load_precomputed_book(archive: Path) -> Book:
    """Load a book from a shipped archive, which has no text."""
    with tempfile.TemporaryDirectory() as directory:
        metadata = Path(directory, "metadata")
        mentions = Path(directory, "mentions")
        words = Path(directory, "words")
        marks = Path(directory, "marks")
        unpack_archive(archive, metadata=metadata, mentions=mentions, words=words, marks=marks)
        return load_stored_book(metadata, mentions=mentions, words=words, marks=marks)


def _read_novel_file(novel: Novel, ner: Ner, mirror: str) -> Book:
    path = novel.path
    if download := novel.download:
        path = user_cache_path("novel-topology", ensure_exists=True) / download.file_name
        # A file without a pinned checksum may have changed, so it is downloaded every time.
        if not download.sha256 or compute_book_checksum(path) != download.sha256:
            download_novel(novel, path, mirror=mirror, gutenberg=GUTENBERG_MIRROR)
    assert path
    return open_book(
        path,
        start=novel.start,
        end=novel.end,
        ner=ner,
        tokens=novel.tokens,
        language=novel.language,
    )


def _attach_corrections(
    table: str | os.PathLike[str], novels: list[Novel], books: list[Book]
) -> None:
    """Set and validate each book's corrections. This tags the books that have any."""
    corrections_by_id = read_corrections(Path(table).expanduser(), novels)
    problems = []
    for novel, book in zip(novels, books, strict=True):
        if novel.id in corrections_by_id:
            book.corrections = corrections_by_id[novel.id]
            for problem in find_unmatched_corrections(novel.id, book.corrections, book.mentions):
                problems.append(f"{table}: {problem}")
    raise_on_problems(problems)


def _make_row(novel: Novel, book: Book) -> dict[str, object]:
    row: dict[str, object] = {
        "author": book.author,
        "title": book.title,
        "book": book,
        "work": book.work,
        "language": book.language,
    }
    return row | {column: value for column, value in novel.table_row if column not in row}
