"""The perturbation test: how far truncation, thinning and translation move a novel."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from novel_topology.corpus.book import Book
from novel_topology.estimators.distances import book_distances
from novel_topology.evaluation.intervals import to_percent
from novel_topology.methods import METHODS
from novel_topology.seeding import make_rng
from novel_topology.text.tokenization import tokenize
from novel_topology.types import Floats, Ints

# The probability that thinning keeps a word.
_KEEP_PROBABILITY = 0.5


def slice_book(book: Book, start: int, stop: int) -> Book:
    """Return a book without text, with the mentions and marks of the words `start` to `stop`."""
    excerpt = replace(book, text="", record=replace(book.record, tokens=stop - start))
    excerpt.mentions = [
        mention._replace(position=mention.position - start)
        for mention in book.mentions
        if start <= mention.position < stop
    ]
    # A book that was imported as a mention table has no marks.
    if book.text or "marks" in vars(book):
        excerpt.marks = book.marks[start:stop]
    return excerpt


def perturb_book(book: Book, rng: np.random.Generator) -> dict[str, Book]:
    """Return the book's first half, and a copy without a random half of its words and mentions.

    Thinning changes neither the positions of the remaining mentions nor the marks.
    """
    tokens = tokenize(book.text)
    first_half = slice_book(book, 0, book.length // 2)
    first_half.text = " ".join(tokens[: first_half.length])

    is_kept = rng.random(book.length) < _KEEP_PROBABILITY
    thinned = slice_book(book, 0, book.length)
    thinned.text = " ".join(compress(tokens, is_kept))
    thinned.mentions = [mention for mention in book.mentions if is_kept[mention.position]]
    return {"first half": first_half, "thinned": thinned}


def run_perturbation_test(
    method: Pipeline, books: Mapping[str, Book], originals: Mapping[str, Book], seed: int
) -> pd.DataFrame:
    """Measure how far each perturbed version of a novel lies from the unperturbed one.

    Parameters
    ----------
    method : sklearn.pipeline.Pipeline
        A result of `make_method`. Words and scales are fitted on `books` alone.
    books : mapping of Book
        The unperturbed novels by id.
    originals : mapping of Book
        By the id of a translation in `books`, the same novel in its original language.
    seed : int

    Returns
    -------
    DataFrame
        One row for each novel and `change`, with the `shift` and `rank` of `compute_shifts`.
    """
    perturbations = []
    for novel_id, book in books.items():
        for change, version in perturb_book(book, make_rng(seed, "thinning", novel_id)).items():
            perturbations.append((change, novel_id, version))
    for novel_id, original in originals.items():
        if novel_id in books:
            perturbations.append(("translation", novel_id, original))
    changes, source_ids, versions = zip(*perturbations, strict=True)

    book_count = len(books)
    all_books = {str(index): book for index, book in enumerate([*books.values(), *versions])}
    distances = book_distances(method, all_books, known=list(all_books)[:book_count]).to_numpy()
    book_rows, version_rows = np.split(distances[:, :book_count], [book_count])
    sources = pd.Index(books).get_indexer(source_ids)
    shifts, ranks = compute_shifts(version_rows, sources, book_rows)
    columns = {"change": changes, "novel": source_ids, "shift": shifts.round(4), "rank": ranks}
    return pd.DataFrame(columns).assign(among=book_count)


def compute_shifts(
    version_distances: Floats, sources: Ints, novel_distances: Floats
) -> tuple[Floats, Ints]:
    """Compare each perturbed version's distance from its source with other distances.

    Parameters
    ----------
    version_distances : ndarray of shape (n_versions, n_novels)
        The distances from each perturbed version to the unperturbed novels.
    sources : ndarray of shape (n_versions,)
        The index of the novel from which each version derives.
    novel_distances : ndarray of shape (n_novels, n_novels)

    Returns
    -------
    shifts : ndarray of shape (n_versions,)
        The distance from the source, divided by the median distance between novels.
    ranks : ndarray of shape (n_versions,)
        The source's rank among the novels by distance, from 1. Ties give it the worst rank.
    """
    source_distances = version_distances[np.arange(len(sources)), sources]
    median_distance = np.median(novel_distances[np.triu_indices(len(novel_distances), k=1)])
    ranks = (version_distances <= source_distances[:, None]).sum(axis=1)
    return source_distances / median_distance, ranks


def summarize_perturbations(
    tables: Mapping[str, pd.DataFrame],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Combine each method's result of `run_perturbation_test`.

    Return the medians for truncation and thinning, and the individual rows for translation.
    """
    rows = pd.concat(tables, names=["method"]).reset_index(level=0)
    rows.insert(1, "description", [METHODS[name].description for name in rows["method"]])
    is_translation = rows["change"] == "translation"
    groups = rows[~is_translation].groupby(["method", "description", "change"], sort=False)
    medians = groups.agg(
        median_shift=("shift", "median"),
        median_rank=("rank", "median"),
        first=("rank", lambda ranks: to_percent((ranks == 1).mean())),
        among=("rank", "size"),
    )
    return medians.round(3).reset_index(), rows[is_translation].drop(columns="change")
