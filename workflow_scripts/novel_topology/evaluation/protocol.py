"""The paper's pairwise cross-validation, for any scikit-learn estimator."""

from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, get_tags
from sklearn.utils.parallel import Parallel, delayed

from novel_topology.classification.labels import AuthorLabels, build_author_labels
from novel_topology.classification.neighbors import limit_neighbor_count
from novel_topology.estimators.batching import apply_stateless_steps, convert_to_batched
from novel_topology.estimators.classifiers import NeighborVote, ReferenceDiscriminant
from novel_topology.evaluation.cross_validation import (
    Predictions,
    collect_predictions,
    predict_folds,
)
from novel_topology.evaluation.folds import Folds, make_pair_folds
from novel_topology.evaluation.pairwise import build_pair_accuracy_table, count_predictions
from novel_topology.evaluation.splitter import BalancedFolds, check_labels
from novel_topology.settings import Statistics
from novel_topology.types import Ints


def cross_validate_pairs(
    estimator: Any,
    books: Any,
    authors: Iterable[str],
    *,
    works: Iterable[Hashable] | None = None,
    cv: BalancedFolds | None = None,
    confidence: float = Statistics.confidence,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Cross-validate an estimator between every two authors, as the paper does.

    Pipelines of this library's estimators are fitted in batches, and others one fold at a time.

    Parameters
    ----------
    estimator : scikit-learn classifier or pipeline
        It is cloned, not modified.
    books : sequence or array with one item for each novel
        The estimator's input. For an estimator of precomputed distances it is a square matrix.
    authors : iterable of str
        Novels whose author is "", None or NaN are ignored. At least two authors must remain, each
        with at least three works.
    works : iterable of hashable, optional
        The novels of one work share a fold. By default each `Book.work` is used.
    cv : BalancedFolds, optional
        By default `BalancedFolds()`.
    confidence : float, default=0.95
        The confidence level of the intervals.
    n_jobs : int, optional
        The number of processes, where folds are fitted one at a time.

    Returns
    -------
    DataFrame
        The table of accuracy.tsv, with one row for each pair. `accuracy` and its Wilson interval
        from `low` to `high` are in percent.
    """
    Statistics(confidence=confidence)
    cv = cv or BalancedFolds()
    labeled = check_labels(books, authors, works)
    # Unlabelled books are dropped first, so that they need no usable cast.
    labeled_books = _select_rows(estimator, books, labeled.rows, labeled.rows)
    steps, X = apply_stateless_steps(clone(estimator), labeled_books)
    batched = convert_to_batched(steps, X, labeled.authors)
    _, classifier = steps[-1]
    neighbor_params = None
    if isinstance(classifier, NeighborVote):
        neighbor_params = classifier.get_classifier_params()

    novel_authors = [labeled.authors[label] for label in labeled.labels]
    pair_counts = []
    for pair_authors in combinations(labeled.authors, 2):
        pair = build_author_labels(novel_authors, labeled.works.tolist(), pair_authors)
        fold_groups = make_pair_folds(pair, **vars(cv))
        if batched:
            predictions = predict_folds(batched.data, batched.params, pair, fold_groups)
        else:
            if neighbor_params:
                # The batched kernel applies the same limit.
                min_work_count = int(pair.work_counts.min())
                classifier.neighbors = limit_neighbor_count(neighbor_params.count, min_work_count)
            predictions = _predict_unbatched(Pipeline(steps), X, pair, fold_groups, n_jobs)
        pair_counts.append(count_predictions(pair, predictions))
    counts = pd.concat(pair_counts, ignore_index=True)
    return build_pair_accuracy_table(counts, confidence, neighbor_params)


def _predict_unbatched(
    pipeline: Pipeline, X: Any, pair: AuthorLabels, fold_groups: list[Folds], n_jobs: int | None
) -> Predictions:
    classes = _make_class_values(pipeline, pair.authors)

    def predict_fold(train: Ints, test: Ints) -> Any:
        train_rows = pair.rows[train]
        X_train = _select_rows(pipeline, X, train_rows, train_rows)
        X_test = _select_rows(pipeline, X, pair.rows[test], train_rows)
        fitted = clone(pipeline).fit(X_train, classes[pair.labels[train]])
        return np.searchsorted(classes, fitted.predict(X_test))

    parallel = Parallel(n_jobs)
    results = []
    for group in fold_groups:
        labels = parallel(map(delayed(predict_fold), group.train, group.test, strict=True))
        results.append((group, np.array(labels, dtype=int)))
    return collect_predictions(results)


def _make_class_values(pipeline: Pipeline, authors: list[str]) -> NDArray[Any]:
    """Return the value of `y` for each author. The values sort in the order of `authors`."""
    # A reference needs the names in order to exclude those authors.
    if any(isinstance(value, ReferenceDiscriminant) for value in pipeline.get_params().values()):
        return np.array([f"{label} {author}" for label, author in enumerate(authors)])
    return np.arange(len(authors))


def _select_rows(estimator: Any, X: Any, rows: Ints, train_rows: Ints) -> Any:
    """Select `rows` of `X`, and the columns `train_rows` if the estimator takes distances."""
    subset = _safe_indexing(X, rows)
    if get_tags(estimator).input_tags.pairwise:
        return _safe_indexing(subset, train_rows, axis=1)
    return subset
