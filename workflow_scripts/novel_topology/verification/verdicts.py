"""The entry point of authorship verification."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import pandas as pd

from novel_topology.corpus.author_names import canonicalize_authors
from novel_topology.corpus.book import Book
from novel_topology.corpus.deduplication import find_duplicates
from novel_topology.corpus.novel import Novel, make_unique_ids
from novel_topology.corpus.works import find_works
from novel_topology.progress import track_progress
from novel_topology.verification.background import Background
from novel_topology.verification.book_results import verify_book
from novel_topology.verification.tables import TABLE_COLUMNS, Row, Verdicts
from novel_topology.verification.verifier import AuthorshipVerifier, WorksByAuthor

_DECIMALS = 3


def give_verdicts(
    known: Iterable[Book],
    authors: Iterable[str],
    unknown: Book | Iterable[Book],
    *,
    background: Background | None = None,
) -> Verdicts:
    """Decide whether each unknown book is by one of the `authors`, by none, or by several.

    Parameters
    ----------
    known : iterable of Book
        One candidate with one book is enough. The volumes of a work count as one book, and books
        of the same work as an unknown book are not used for its verdict.
    authors : iterable of str
        The author of each known book.
    unknown : Book or iterable of Book
        The tables identify a book by its label if this is a Series with a unique index of strings,
        and otherwise by an id that is derived from its title.
    background : Background, optional
        From `make_background`. It replaces the shipped backgrounds for books in one language.

    Returns
    -------
    Verdicts
        Five DataFrames, rounded to three decimals. Probabilities are between 0 and 1, and positions
        are in words. A book that cannot be compared is "undecided", and its `reason` says why.
    """
    known_books = list(known)
    author_names = list(authors)
    unknown_books = [unknown] if isinstance(unknown, Book) else list(unknown)
    _validate_inputs(known_books, author_names, unknown_books)
    canonical_names = canonicalize_authors(author_names)
    author_names = [canonical_names[name] for name in author_names]
    known_works, held_out_works = _identify_works(known_books, author_names, unknown_books)
    works_by_author = _group_by_author_and_work(known_books, author_names, known_works)
    verifier = AuthorshipVerifier(works_by_author, background)

    labels = unknown.index if isinstance(unknown, pd.Series) else None
    novel_ids = _make_novel_ids(unknown_books, labels)
    rows_by_table: dict[str, list[Row]] = {name: [] for name in TABLE_COLUMNS}
    for index in track_progress(range(len(unknown_books)), "Verdicts"):
        book = unknown_books[index]
        comparisons = verifier.select_comparisons(book, held_out_works[index])
        for name, rows in verify_book(book, comparisons).items():
            rows_by_table[name] += [{"novel": novel_ids[index], **row} for row in rows]
    tables = {
        name: pd.DataFrame(rows, columns=TABLE_COLUMNS[name]).round(_DECIMALS)
        for name, rows in rows_by_table.items()
    }
    return Verdicts(**tables)


def _validate_inputs(
    known_books: Sequence[Book], authors: Sequence[str], unknown_books: Sequence[Book]
) -> None:
    for parameter, books in ("known", known_books), ("unknown", unknown_books):
        for book in books:
            if not isinstance(book, Book):
                raise TypeError(
                    f"Expected a Book from read_book or read_corpus in `{parameter}`, "
                    f"and got {book!r:.60}."
                )
    if len(authors) != len(known_books) or not all(isinstance(name, str) for name in authors):
        raise ValueError(
            f"authors is {authors!r:.60}, and must have one string for each of the "
            f"{len(known_books)} known books."
        )
    if unknown_books and not known_books:
        raise ValueError("known is empty, and must have at least one book with an author.")


def _group_by_author_and_work(
    books: Sequence[Book], authors: Sequence[str], works: Sequence[str]
) -> WorksByAuthor:
    works_by_author: dict[str, dict[str, list[Book]]] = defaultdict(lambda: defaultdict(list))
    for book, author, work in zip(books, authors, works, strict=True):
        if not author:
            raise ValueError(
                f"authors has an empty name for the known book {book.title!r}. "
                "Pass books without an author as `unknown`."
            )
        works_by_author[author][work].append(book)
    return works_by_author


def _make_novel_ids(books: Sequence[Book], labels: pd.Index | None) -> list[str]:
    """Return each book's label if it is a unique string, and otherwise an id from its title."""
    positions = [str(index) for index in range(len(books))]
    title_ids = make_unique_ids([book.title for book in books], positions)
    if labels is None or not labels.is_unique:
        return title_ids
    return [
        label if isinstance(label, str) else title_id
        for label, title_id in zip(labels, title_ids, strict=True)
    ]


def _identify_works(
    known_books: Sequence[Book], authors: Sequence[str], unknown_books: Sequence[Book]
) -> tuple[list[str], list[set[str]]]:
    """Return each known book's work, and the works that each unknown book belongs to or copies."""
    known_count = len(known_books)
    books = [*known_books, *unknown_books]
    all_authors = [*authors, *[""] * len(unknown_books)]
    novels = [
        Novel(all_authors[index], book.title, book.title, str(index), work=book.work)
        for index, book in enumerate(books)
    ]
    works = find_works(novels, [book.record.names for book in books])
    held_out_works = [{work} for work in works[known_count:]]

    fingerprints = {
        str(index): book.record.fingerprint
        for index, book in enumerate(books)
        if book.record.fingerprint
    }
    for pair in find_duplicates(fingerprints):
        first, second = map(int, pair)
        if first < known_count <= second:
            held_out_works[second - known_count].add(works[first])
    return works[:known_count], held_out_works
