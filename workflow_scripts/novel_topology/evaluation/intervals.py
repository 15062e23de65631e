"""Confidence intervals and tests in which a work is one observation.

Repeated predictions of the same work are not independent, so they do not increase the sample size.
"""

from statistics import NormalDist

import numpy as np

from novel_topology.types import Floats

# Statistics that differ by less are tied, since rounding depends on the order of summation.
_TIE_TOLERANCE = 1e-12


def to_percent(proportion: float) -> float:
    """Convert a proportion to a percentage with two decimals."""
    # Adding 0.0 turns -0.0 into 0.0.
    return round(100 * float(proportion), 2) + 0.0


def compute_effective_sample_size(weights: Floats) -> float:
    """Return Kish's effective sample size for `weights` that sum to 1."""
    return float(1 / np.sum(weights**2))


def compute_wilson_interval(
    accuracy: float, weights: Floats, confidence: float
) -> tuple[float, float]:
    """Compute Wilson's interval, with each work as one Bernoulli trial.

    A work's mean accuracy has at most the variance of one trial, so the interval is conservative.
    That offsets the dependence between folds, which share training books. Its width is positive
    even at an accuracy of 1.

    Parameters
    ----------
    accuracy : float
        A proportion from 0 to 1.
    weights : ndarray of shape (n_works,)
        Each work's weight in `accuracy`. They sum to 1.
    confidence : float

    Returns
    -------
    low, high : float
    """
    size = compute_effective_sample_size(weights)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    center = (accuracy * size + z**2 / 2) / (size + z**2)
    margin = z * (size * accuracy * (1 - accuracy) + z**2 / 4) ** 0.5 / (size + z**2)
    return max(center - margin, 0.0), min(center + margin, 1.0)


def compute_difference_margin(differences: Floats, weights: Floats, confidence: float) -> float:
    """Return the half-width of the t interval for a weighted mean of per-work differences.

    A pseudo-count of half a work in each direction (Agresti and Min) keeps the width positive
    where two methods always agree. The `weights` sum to 1.
    """
    from scipy.special import stdtrit

    size = compute_effective_sample_size(weights)
    deviations = weights * (differences - weights @ differences)
    variance = np.sum(deviations**2) * size / (size - 1) + 1 / size**2
    return float(stdtrit(size - 1, (1 + confidence) / 2) * np.sqrt(variance))


def compute_sign_flip_p_value(
    differences: Floats, weights: Floats, permutations: int, rng: np.random.Generator
) -> float:
    """Return the two-sided p-value of a weighted mean of per-work differences, by sign flipping."""
    terms = weights * differences
    null_statistics = rng.choice([-1.0, 1.0], (permutations, len(terms))) @ terms
    extreme_count = np.sum(np.abs(null_statistics) >= abs(terms.sum()) - _TIE_TOLERANCE)
    return float((1 + extreme_count) / (1 + permutations))
