"""Transformers from numeric features to z-scores, and from z-scores to distances."""

from typing import Self, get_args

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    OneToOneFeatureMixin,
    TransformerMixin,
)
from sklearn.utils.validation import check_is_fitted, validate_data

from novel_topology.classification.discriminant import compute_inverse_std
from novel_topology.classification.neighbors import compute_pairwise_distances
from novel_topology.classification.params import Metric
from novel_topology.settings import Delta
from novel_topology.types import Floats


class ZScores(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Standardize features by their mean and standard deviation in the training novels.

    Unlike in `StandardScaler`, a feature that is constant in training becomes 0 for every novel.

    Attributes
    ----------
    mean_ : ndarray of shape (n_features,)
    scale_ : ndarray of shape (n_features,)
        1 / standard deviation, or 0 for a constant feature.
    """

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Compute the mean and scale of each column of `X`."""
        train = validate_data(self, X, dtype=float)
        self.mean_ = train.mean(axis=0)
        self.scale_ = compute_inverse_std((train - self.mean_)[None])[0, 0]
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Return the z-scores, of shape (n_novels, n_features)."""
        check_is_fitted(self)
        features = validate_data(self, X, reset=False)
        return np.asarray((features - self.mean_) * self.scale_)


class DeltaDistances(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Transform z-scores to their distances from the training novels.

    Parameters
    ----------
    metric : {"cosine", "burrows", "euclidean"}, default="cosine"
        "cosine" is Cosine Delta, and "burrows" the mean absolute difference (Burrows's Delta).

    Attributes
    ----------
    scores_ : ndarray of shape (n_train, n_features)
        The z-scores of the training novels.
    """

    def __init__(self, metric: Metric = Delta.measure) -> None:
        self.metric = metric

    def get_metric(self) -> Metric:
        """Validate and return the parameter `metric`."""
        metrics = get_args(Metric)
        if self.metric not in metrics:
            raise ValueError(f"metric is {self.metric!r}, and must be one of {', '.join(metrics)}.")
        return self.metric

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Store the training z-scores."""
        self.get_metric()
        self.scores_ = validate_data(self, X, dtype=float)
        self._n_features_out = len(self.scores_)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Return the distances, of shape (n_novels, n_train)."""
        check_is_fitted(self)
        scores = validate_data(self, X, dtype=float, reset=False)
        distances = compute_pairwise_distances(
            scores[None], self.scores_[None], self.metric, feature_count=scores.shape[1]
        )
        return np.asarray(distances[0])
