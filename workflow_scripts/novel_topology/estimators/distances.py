"""The distances between any books under a method. No authors are needed."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from novel_topology.classification.batched import compute_novel_distances
from novel_topology.corpus.book import Book
from novel_topology.estimators.batching import apply_stateless_steps, convert_to_batched


def book_distances(
    method: Pipeline,
    books: Mapping[str, Book] | pd.Series,
    *,
    known: Iterable[str] | None = None,
) -> pd.DataFrame:
    """Compute the distance between every two books.

    Parameters
    ----------
    method : sklearn.pipeline.Pipeline
        A result of `make_method`. It need not be fitted.
    books : mapping or Series of Book
        The books by their ids.
    known : iterable of str, optional
        The ids of the books on which frequent words and scales are fitted, by default all.

    Returns
    -------
    DataFrame of shape (n_books, n_books)
        A symmetric matrix, labelled by id. A discriminant's distances are Euclidean.
    """
    ids = pd.Index(list(books.keys()), name="novel")
    # A Series has no method `values`.
    book_list = [book for _, book in books.items()]
    steps, X = apply_stateless_steps(method, book_list)
    model = convert_to_batched(steps, X, (book.author for book in book_list))
    if model is None:
        raise ValueError(f"method is {method!r:.60}, and must be a pipeline from make_method.")
    train = np.arange(len(ids)) if known is None else np.flatnonzero(ids.isin(list(known)))
    distances = compute_novel_distances(model.data, model.params.features, len(ids), train)
    return pd.DataFrame(distances, index=ids, columns=ids.rename(None))
