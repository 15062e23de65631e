"""Prepare each fold's features, and fit a classifier to many folds at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.classification.discriminant import fit_discriminant, standardize_features
from novel_topology.classification.frequent_words import MostFrequentWordSelector, WordCounts
from novel_topology.classification.neighbors import (
    SupportFunction,
    compute_pairwise_distances,
    fit_neighbors,
    limit_neighbor_count,
)
from novel_topology.classification.params import (
    ClassifierParams,
    DiscriminantParams,
    FeatureParams,
    NeighborParams,
)
from novel_topology.classification.whitening import find_shared_columns, whiten_signatures
from novel_topology.types import Floats, Ints


class FeatureData(NamedTuple):
    """A method's input: either `distances`, or one or both of `signatures` and `words`.

    Attributes
    ----------
    distances : ndarray of shape (n_novels, n_novels), optional
    signatures : ndarray of shape (n_novels, n_features), optional
        NaN marks a feature that a novel lacks.
    words : sparse array of shape (n_novels, n_words), optional
        The result of `build_word_matrix`.
    reference : ndarray of shape (1 + n_features, n_features), optional
        The result of `Reference.estimate_moments`. With it, the signatures are whitened instead
        of standardized.
    """

    distances: Floats | None = None
    signatures: Floats | None = None
    words: WordCounts | None = None
    reference: Floats | None = None


class BatchedClassifier:
    """Fit many folds at once, on a subset of the novels.

    Parameters
    ----------
    data : FeatureData
    params : FeatureParams
    rows : ndarray of shape (n_novels,)
        The rows of `data` to use. All other indices are relative to this subset.
    train_sets : sequence of ndarray of shape (n_folds, n_train)
        Every training set that will be fitted. Only methods that select words need them.

    Attributes
    ----------
    features : ndarray of shape (n_novels, n_features)
        The word frequencies, then the signatures. It has no columns for precomputed distances.
    """

    def __init__(
        self, data: FeatureData, params: FeatureParams, rows: Ints, train_sets: Sequence[Ints]
    ) -> None:
        self._metric = params.metric
        self._is_whitened = data.reference is not None
        self._distances: Floats | None = None
        self._selector: MostFrequentWordSelector | None = None
        blocks = [np.empty((len(rows), 0))]
        if data.distances is not None:
            self._distances = np.asarray(data.distances[np.ix_(rows, rows)])
        if data.words is not None:
            self._selector = MostFrequentWordSelector(data.words[rows], train_sets, params.words)
            blocks.append(self._selector.frequencies)
        if data.signatures is not None:
            signatures = data.signatures[rows]
            if data.reference is None:
                blocks.append(signatures[:, find_shared_columns(signatures)])
            else:
                blocks.append(whiten_signatures(signatures, data.reference))
        self.features: Floats = np.hstack(blocks)

    def fit(
        self, params: ClassifierParams, train: Ints, test: Ints, work_counts: Ints
    ) -> SupportFunction:
        """Fit everything that does not depend on the labels.

        Parameters
        ----------
        params : ClassifierParams
        train : ndarray of shape (n_folds, n_train)
        test : ndarray of shape (n_folds, n_test)
        work_counts : ndarray of shape (n_authors,)
            Each author's number of works. The minimum limits the number of neighbours.

        Returns
        -------
        SupportFunction
        """
        author_count = len(work_counts)
        if isinstance(params, DiscriminantParams):
            train_scores, test_scores = self._scale_features(train, test)
            return fit_discriminant(train_scores, test_scores, author_count, prior=params.prior)
        assert isinstance(params, NeighborParams)
        if self._distances is not None:
            distances = self._distances[test[:, :, None], train[:, None, :]]
        else:
            train_scores, test_scores = self._scale_features(train, test)
            distances = self._compute_score_distances(test_scores, train_scores)
        neighbors = limit_neighbor_count(params.count, int(work_counts.min()))
        return fit_neighbors(distances, author_count, neighbors=neighbors, power=params.power)

    def compute_distances(self, train: Ints) -> Floats:
        """Return the distances between all novels, with words and scales fitted on `train`."""
        if self._distances is not None:
            return self._distances
        all_rows = np.arange(len(self.features))
        _, scores = self._scale_features(train[None], all_rows[None])
        # Mirror one triangle, so that rounding cannot break the symmetry or the zero diagonal.
        upper: Floats = np.triu(self._compute_score_distances(scores, scores)[0], k=1)
        return upper + upper.T

    def _scale_features(self, train: Ints, test: Ints) -> tuple[Floats, Floats]:
        """Standardize by each fold's training set, or only centre features that are whitened."""
        if self._is_whitened:
            mean = self.features[train].mean(axis=1, keepdims=True)
            return self.features[train] - mean, self.features[test] - mean
        is_selected = np.ones((len(train), self.features.shape[1]), dtype=bool)
        if self._selector is not None:
            is_selected[:, : len(self._selector.columns)] = self._selector.select_words(train)
        return standardize_features(self.features[train], self.features[test], is_selected)

    def _compute_score_distances(self, first: Floats, second: Floats) -> Floats:
        feature_count = first.shape[2]
        if self._selector is not None:
            # Words that a fold did not select are 0, and must not count in Burrows's mean.
            feature_count -= len(self._selector.columns) - self._selector.word_count
        return compute_pairwise_distances(first, second, self._metric, feature_count=feature_count)


def compute_novel_distances(
    data: FeatureData, params: FeatureParams, novel_count: int, train: Ints
) -> Floats:
    """Compute the distances between all novels, for maps and neighbours. No accuracy uses them.

    Parameters
    ----------
    data : FeatureData
    params : FeatureParams
    novel_count : int
    train : ndarray of shape (n_train,)
        The rows on which words and scales are fitted. If it is empty, all rows are used.

    Returns
    -------
    ndarray of shape (novel_count, novel_count)
    """
    rows = np.arange(novel_count)
    if not len(train):
        train = rows
    return BatchedClassifier(data, params, rows, [train[None]]).compute_distances(train)
