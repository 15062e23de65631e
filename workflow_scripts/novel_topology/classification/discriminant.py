"""Linear discriminant analysis with shrinkage, for many folds at once."""

import numpy as np
from numpy.typing import NDArray

from novel_topology.classification.neighbors import SupportFunction
from novel_topology.types import Floats, Ints

# A feature with a smaller standard deviation is treated as constant.
_MIN_STD = 1e-12


def standardize_features(
    train: Floats, test: Floats, is_selected: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """Return the z-scores of `train` and `test`, by the mean and deviation of `train` alone.

    Both have the shape (n_folds, n_novels, n_features), and `is_selected` (n_folds, n_features).
    A feature that is constant in a fold's training set, or not selected there, becomes 0.
    """
    mean = train.mean(axis=1, keepdims=True)
    centered = train - mean
    scale = compute_inverse_std(centered) * is_selected[:, None]
    centered *= scale
    return centered, (test - mean) * scale


def compute_inverse_std(centered: Floats) -> Floats:
    """Return 1 / standard deviation, or 0 for a constant feature, as (n_folds, 1, n_features)."""
    variance = np.einsum("fnp,fnp->fp", centered, centered) / centered.shape[1]
    std = np.sqrt(variance)[:, None]
    return np.asarray(np.divide(1, std, out=np.zeros_like(std), where=std > _MIN_STD))


def fit_discriminant(
    train: Floats, test: Floats, author_count: int, *, prior: float
) -> SupportFunction:
    """Fit a linear discriminant with equal class priors to each fold.

    The within-author covariance is inverted as total minus between-author covariance (Woodbury's
    identity). The expensive part then needs no labels, and a permutation test repeats only the
    cheap part.

    Parameters
    ----------
    train : ndarray of shape (n_folds, n_train, n_features)
        Centred in each fold.
    test : ndarray of shape (n_folds, n_test, n_features)
        Centred by the training mean.
    author_count : int
    prior : float
        The pooled covariance is shrunk as if this many more novels had the identity covariance.

    Returns
    -------
    SupportFunction
        It returns posterior probabilities, with 0 for an author who has no training novel.
    """
    novel_count = train.shape[1]
    weight = 1 / (novel_count + prior)
    shrinkage = prior / (novel_count + prior)
    solved_train = _solve_total_covariance(train, weight, shrinkage)

    def compute_support(labels: Ints) -> Floats:
        is_member = labels[:, None, :] == np.arange(author_count)[:, None]
        class_sizes = is_member.sum(axis=2)
        averaging = is_member / np.maximum(class_sizes, 1)[:, :, None]
        means = averaging @ train
        solved_means = averaging @ solved_train
        between = weight * (solved_means @ means.swapaxes(1, 2)) * class_sizes[:, None, :]
        coefficients = np.linalg.solve(np.eye(author_count) - between, solved_means)
        intercepts = np.where(class_sizes > 0, -0.5 * (means * coefficients).sum(axis=2), -np.inf)
        scores = test @ coefficients.swapaxes(1, 2) + intercepts[:, None, :]
        likelihoods = np.exp(scores - scores.max(axis=2, keepdims=True))
        posterior: Floats = likelihoods / likelihoods.sum(axis=2, keepdims=True)
        return posterior

    return compute_support


def _solve_total_covariance(train: Floats, weight: float, shrinkage: float) -> Floats:
    """Return X (weight X'X + shrinkage I)^-1, by inverting the smaller Gram matrix of X."""
    _, novel_count, feature_count = train.shape
    transposed = train.swapaxes(1, 2)
    if feature_count <= novel_count:
        covariance = weight * (transposed @ train) + shrinkage * np.eye(feature_count)
        return np.asarray(train @ np.linalg.inv(covariance))
    gram = weight * (train @ transposed) + shrinkage * np.eye(novel_count)
    return np.asarray(np.linalg.inv(gram) @ train)
