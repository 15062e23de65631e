"""The accuracy of a method as a function of the length of the text."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from novel_topology.classification.labels import AuthorLabels
from novel_topology.corpus.book import Book
from novel_topology.evaluation.intervals import compute_wilson_interval, to_percent
from novel_topology.evaluation.robustness import slice_book
from novel_topology.types import Floats

_LENGTHS = (1_000, 2_000, 5_000, 10_000, 20_000, 50_000)
# A length is sufficient if it retains this proportion of the whole books' accuracy above chance.
_MIN_RETAINED_GAIN = 0.8
_COLUMNS = ["words", "balanced", "low", "high", "chance", "works"]


def compute_length_curve(
    method: Pipeline, books: Sequence[Book], labeled: AuthorLabels, confidence: float
) -> pd.DataFrame:
    """Attribute an excerpt from the middle of each book, by training on the other whole works.

    Parameters
    ----------
    method : sklearn.pipeline.Pipeline
        Its first step must transform books to numeric features without fitting, as `Cadences` does.
    books : sequence of Book
        The corpus, into which `labeled.rows` indexes.
    labeled : AuthorLabels
    confidence : float

    Returns
    -------
    DataFrame
        The balanced accuracy in percent for each length in words. A shorter book is used whole,
        and the last row uses all books whole. `works` is "yes" where the length is sufficient.
    """
    books = [books[row] for row in labeled.rows]
    max_length = max(book.length for book in books)
    lengths = [length for length in _LENGTHS if length < max_length] + [max_length]
    features = [
        method[0].transform([_slice_middle(book, length) for book in books]) for length in lengths
    ]
    accuracies = _cross_validate_lengths(method[1:], np.array(features), labeled)

    chance = 1 / len(labeled.authors)
    min_gain = _MIN_RETAINED_GAIN * (accuracies[-1] - chance)
    work_weights = np.bincount(labeled.works, labeled.balanced_weights).astype(float)
    rows = []
    for length, accuracy in zip(lengths, accuracies, strict=True):
        low, high = compute_wilson_interval(accuracy, work_weights, confidence)
        percentages = [to_percent(value) for value in (accuracy, low, high, chance)]
        is_sufficient = min_gain > 0 and accuracy - chance >= min_gain
        rows.append((length, *percentages, "yes" if is_sufficient else "no"))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _cross_validate_lengths(
    classifier: Pipeline, features: Floats, labeled: AuthorLabels
) -> Floats:
    """Return each length's balanced accuracy, leaving out one work at a time.

    `features` has the shape (n_lengths, n_novels, n_features). Training uses the last length.
    """
    length_count, novel_count, feature_count = features.shape
    authors = np.array(labeled.authors)[labeled.labels]
    is_correct = np.zeros((length_count, novel_count))
    for work in np.unique(labeled.works):
        is_test = labeled.works == work
        fitted = clone(classifier).fit(features[-1, ~is_test], authors[~is_test])
        predicted = fitted.predict(features[:, is_test].reshape(-1, feature_count))
        is_correct[:, is_test] = predicted.reshape(length_count, -1) == authors[is_test]
    return np.asarray(is_correct @ labeled.balanced_weights)


def _slice_middle(book: Book, length: int) -> Book:
    start = max(book.length - length, 0) // 2
    return slice_book(book, start, min(start + length, book.length))
