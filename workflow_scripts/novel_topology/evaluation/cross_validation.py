"""Batched cross-validation, and the permutation test of its accuracy."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from novel_topology.classification.batched import BatchedClassifier, FeatureData
from novel_topology.classification.labels import AuthorLabels
from novel_topology.classification.neighbors import SupportFunction
from novel_topology.classification.params import ModelParams
from novel_topology.evaluation.folds import (
    Folds,
    draw_permutations,
    iter_batches,
    make_all_author_folds,
)
from novel_topology.progress import track_progress
from novel_topology.seeding import make_rng
from novel_topology.types import Ints

# Scores that differ by less are tied, since rounding depends on the order of summation.
_SCORE_TOLERANCE = 1e-9


class Predictions(NamedTuple):
    """Parallel arrays with one entry for each prediction, sorted by iteration, fold and novel.

    `novel` is an index into `AuthorLabels.rows`, and `predicted` into `AuthorLabels.authors`.
    """

    iteration: Ints
    fold: Ints
    novel: Ints
    predicted: Ints


def predict_folds(
    data: FeatureData, model: ModelParams, labeled: AuthorLabels, fold_groups: list[Folds]
) -> Predictions:
    """Predict each test novel's author from its fold's training novels.

    Parameters
    ----------
    data : FeatureData
        The features of the whole corpus, into which `labeled.rows` indexes.
    model : ModelParams
    labeled : AuthorLabels
    fold_groups : list of Folds
        A result of `make_pair_folds` or `make_all_author_folds` for `labeled`.

    Returns
    -------
    Predictions
        Of authors with equal support, the first is predicted.
    """
    return collect_predictions(
        (batch, compute_support(labeled.labels[batch.train]).argmax(axis=2))
        for batch, compute_support in _fit_batches(data, model, labeled, fold_groups)
    )


def collect_predictions(batches: Iterable[tuple[Folds, Ints]]) -> Predictions:
    """Flatten and sort pairs of folds and predicted labels, of shape (n_folds, n_test)."""
    blocks = []
    for folds, labels in batches:
        iterations = folds.iteration[:, None]
        fields = np.broadcast_arrays(iterations, folds.fold[:, None], folds.test, labels)
        blocks.append(np.reshape(fields, (len(fields), -1)))
    unsorted = Predictions(*np.hstack(blocks))
    order = np.lexsort((unsorted.novel, unsorted.fold, unsorted.iteration))
    return Predictions(*(field[order] for field in unsorted))


def compute_permutation_p_value(
    data: FeatureData,
    model: ModelParams,
    labeled: AuthorLabels,
    *,
    permutations: int,
    folds: int,
    seed: int,
) -> float:
    """Test the balanced accuracy among all authors by permuting the authors among the works.

    Parameters
    ----------
    data : FeatureData
    model : ModelParams
    labeled : AuthorLabels
    permutations : int
    folds : int
        The number of folds in the one partition on which every labelling is scored.
    seed : int

    Returns
    -------
    float
        The proportion of labellings, the true one included, that score at least as high as it.
    """
    rng = make_rng(seed, "permutations")
    permuted_labels = draw_permutations(labeled.unit_labels, permutations, rng)
    labelings = np.vstack([labeled.unit_labels, permuted_labels])[:, labeled.units]
    weights = labeled.weights
    work_counts = labeled.work_counts
    fold_groups = make_all_author_folds(labeled, iterations=1, folds=folds, seed=seed)
    scores = np.zeros(len(labelings))
    for batch, compute_support in _fit_batches(data, model, labeled, fold_groups):
        for index, labels in enumerate(labelings):
            predicted = compute_support(labels[batch.train]).argmax(axis=2)
            correct_novels = batch.test[predicted == labels[batch.test]]
            scores[index] += (weights[correct_novels] / work_counts[labels[correct_novels]]).sum()
    return float(np.mean(scores >= scores[0] - _SCORE_TOLERANCE))


def _fit_batches(
    data: FeatureData, model: ModelParams, labeled: AuthorLabels, fold_groups: list[Folds]
) -> Iterator[tuple[Folds, SupportFunction]]:
    train_sets = [group.train for group in fold_groups]
    classifier = BatchedClassifier(data, model.features, labeled.rows, train_sets)
    batches = list(iter_batches(fold_groups, classifier.features.shape[1]))
    work_counts = labeled.work_counts
    for batch in track_progress(batches, "Folds"):
        yield batch, classifier.fit(model.classifier, batch.train, batch.test, work_counts)
