"""The classifiers. Each runs a batched kernel of `classification` on a single fold."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from novel_topology.classification.discriminant import fit_discriminant
from novel_topology.classification.neighbors import fit_neighbors
from novel_topology.classification.params import (
    ClassifierParams,
    DiscriminantParams,
    NeighborParams,
)
from novel_topology.classification.whitening import whiten_signatures
from novel_topology.settings import CrossValidation, Discriminant
from novel_topology.signatures.reference import read_reference
from novel_topology.types import Floats


class _SingleFoldClassifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """Stores the training set, since a kernel takes it together with the test set."""

    @abstractmethod
    def get_classifier_params(self) -> ClassifierParams:
        """Validate the parameters, and return them as the batched kernels take them."""

    @abstractmethod
    def _compute_support(self, X: Floats) -> Floats:
        """Return the result of `predict_proba` for validated input."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Store the training novels `X` and their authors `y`, none of which may be ""."""
        self.get_classifier_params()
        self.train_, authors = self._validate_input(X, y=y)
        check_classification_targets(authors)
        self.classes_, self.labels_ = np.unique(authors, return_inverse=True)
        if "" in self.classes_.tolist():
            raise ValueError(
                "y contains '', so some books have no author. Fit on the labelled books only, and "
                "predict the others."
            )
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each author's support, of shape (n_novels, n_authors).

        Each row sums to 1, but it is not a calibrated probability.
        """
        check_is_fitted(self)
        return self._compute_support(self._validate_input(X, reset=False))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the author with the most support. A tie goes to the first in `classes_`."""
        labels = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[labels])

    def _validate_input(self, X: ArrayLike, **options: object) -> Any:
        finiteness = "allow-nan" if get_tags(self).input_tags.allow_nan else True
        return validate_data(self, X, dtype=float, ensure_all_finite=finiteness, **options)


class NeighborVote(_SingleFoldClassifier):
    """The paper's nearest-neighbour classifier, on distances to the training novels.

    Parameters
    ----------
    neighbors : int, default=5
        The number of novels that vote. Of equally distant novels, the lower index is taken.
    power : float, default=2
        A vote's weight is 1 / distance ** power. Neighbours at distance zero share all the weight.

    Attributes
    ----------
    classes_ : ndarray of shape (n_authors,)
        The sorted authors.
    labels_ : ndarray of shape (n_train,)
        Each training novel's index in `classes_`.
    train_ : ndarray of shape (n_train, n_train)
        The distances between the training novels.
    """

    # scikit-learn's convention for an estimator whose input is distances.
    metric = "precomputed"

    def __init__(
        self,
        neighbors: int = CrossValidation.neighbors,
        *,
        power: float = CrossValidation.weight_power,
    ) -> None:
        self.neighbors = neighbors
        self.power = power

    def get_classifier_params(self) -> NeighborParams:
        """Validate the parameters, and return them as the batched kernels take them."""
        settings = CrossValidation(neighbors=self.neighbors, weight_power=self.power)
        return NeighborParams(settings.neighbors, settings.weight_power)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Store the authors `y`. `X` is the square matrix of distances between their novels."""
        super().fit(X, y)
        check_non_negative(self.train_, "NeighborVote")
        shape = self.train_.shape
        if shape[0] != shape[1]:
            raise ValueError(f"X has shape {shape}, and must be a square matrix of distances.")
        return self

    def _compute_support(self, X: Floats) -> Floats:
        params = self.get_classifier_params()
        compute_support = fit_neighbors(
            X[None], len(self.classes_), neighbors=params.count, power=params.power
        )
        return np.asarray(compute_support(self.labels_[None])[0])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = True
        tags.input_tags.positive_only = True
        return tags


class ShrunkDiscriminant(_SingleFoldClassifier):
    """Linear discriminant analysis of z-scores, with shrinkage and equal class priors.

    Parameters
    ----------
    prior : float, default=30
        The covariance is shrunk towards the identity by prior / (prior + n_train).

    Attributes
    ----------
    classes_ : ndarray of shape (n_authors,)
        The sorted authors.
    labels_ : ndarray of shape (n_train,)
        Each training novel's index in `classes_`.
    train_ : ndarray of shape (n_train, n_features)
        The training features.
    """

    def __init__(self, prior: float = Discriminant.prior) -> None:
        self.prior = prior

    def get_classifier_params(self) -> DiscriminantParams:
        """Validate the parameters, and return them as the batched kernels take them."""
        return DiscriminantParams(Discriminant(prior=self.prior).prior)

    def _compute_support(self, X: Floats) -> Floats:
        return self._compute_posterior(self.train_, X)

    def _compute_posterior(self, train: Floats, test: Floats) -> Floats:
        mean = train.mean(axis=0)
        compute_support = fit_discriminant(
            (train - mean)[None], (test - mean)[None], len(self.classes_), prior=self.prior
        )
        return np.asarray(compute_support(self.labels_[None])[0])


class ReferenceDiscriminant(ShrunkDiscriminant):
    """Linear discriminant analysis of cadences, shrunk towards the shipped reference's covariance.

    Every author who is named in `y`, or has a book in `X`, is first excluded from the reference.
    Each book is classified on the features that it shares with all training books.

    Parameters
    ----------
    prior : float, default=30
        The covariance is shrunk towards the reference's by prior / (prior + n_train).

    Attributes
    ----------
    classes_ : ndarray of shape (n_authors,)
        The sorted authors.
    labels_ : ndarray of shape (n_train,)
        Each training novel's index in `classes_`.
    train_ : ndarray of shape (n_train, n_features)
        The training cadences, with NaN for the parts that a book lacks.
    moments_ : ndarray of shape (1 + n_features, n_features)
        The reference's mean in the first row, and its within-author covariance in the others.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Store the cadences `X` and their authors `y`, and estimate the reference's moments."""
        super().fit(X, y)
        reference = read_reference().exclude_authors(self.classes_, self.train_)
        self.moments_ = reference.estimate_moments()
        return self

    def _compute_support(self, X: Floats) -> Floats:
        support = np.empty((len(X), len(self.classes_)))
        # Books that lack the same features are whitened together.
        _, nan_patterns = np.unique(np.isnan(X), axis=0, return_inverse=True)
        for pattern in np.unique(nan_patterns):
            has_pattern = nan_patterns == pattern
            whitened = whiten_signatures(np.vstack([self.train_, X[has_pattern]]), self.moments_)
            train, test = np.split(whitened, [len(self.train_)])
            support[has_pattern] = self._compute_posterior(train, test)
        return support

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
