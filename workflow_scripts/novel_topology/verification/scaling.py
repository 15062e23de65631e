"""Standardize feature vectors to z-scores of a background."""

from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from novel_topology.types import Floats, Ints

# Means are tabulated at these base-2 logarithms of the text length, and interpolated between them.
_LOG2_LENGTHS = np.arange(9, 20)
_MIN_VARIANCE = 1e-9


@dataclass(frozen=True)
class Samples:
    """The features of several texts. The field names are keys in a saved background.

    Attributes
    ----------
    values : ndarray of shape (n_texts, n_features)
    lengths : ndarray of shape (n_texts,)
        In words.
    authors : ndarray of shape (n_texts,)
        Integer labels.
    """

    values: Floats
    lengths: Ints
    authors: Ints

    def __getitem__(self, rows: Ints | slice) -> Samples:
        return Samples(self.values[rows], self.lengths[rows], self.authors[rows])

    @property
    def weights(self) -> Floats:
        """Weights that sum to 1, and give every author the same total."""
        weights = 1 / np.bincount(self.authors)[self.authors]
        return np.asarray(weights / weights.sum())

    @property
    def mean(self) -> Floats:
        """The mean of `values`, in which every author counts equally."""
        return np.asarray(self.weights @ self.values)


class Scaler(Protocol):
    """A standardization that was fitted to a background's samples."""

    def transform(self, values: Floats, lengths: Ints) -> Floats:
        """Return the z-scores of `values`, which has a row for each of the `lengths`."""


class FrequencyScaler:
    """Z-scores of the square roots of relative frequencies, among texts of the same length.

    A short text lacks most rare terms, whoever wrote it. The mean and the variance are therefore
    those that Poisson samples of that length from the background's books would have.
    """

    def __init__(self, samples: Samples) -> None:
        weights = samples.weights
        self._mean_frequencies = samples.mean
        # Stored frequencies are rounded, so there are few distinct values to evaluate.
        distinct_values, inverse = np.unique(samples.values, return_inverse=True)
        mean_roots = []
        for log2_length in _LOG2_LENGTHS:
            expected_counts = distinct_values * 2**log2_length
            roots = compute_expected_sqrt(expected_counts) / 2 ** (log2_length / 2)
            mean_roots.append(weights @ roots[inverse])
        self._mean_roots = np.array(mean_roots)

    def transform(self, values: Floats, lengths: Ints) -> Floats:
        """Return the z-scores of `values`, which has a row for each of the `lengths`."""
        position = np.interp(np.log2(lengths), _LOG2_LENGTHS, np.arange(len(_LOG2_LENGTHS)))
        lower = np.minimum(position.astype(int), len(_LOG2_LENGTHS) - 2)
        fraction = (position - lower)[:, None]
        mean = (1 - fraction) * self._mean_roots[lower] + fraction * self._mean_roots[lower + 1]
        variance = self._mean_frequencies - mean**2 + _MIN_VARIANCE
        return np.asarray((np.sqrt(values) - mean) / np.sqrt(variance))


class WhiteningScaler:
    """Centers signatures, and whitens them by their within-author covariance."""

    def __init__(self, samples: Samples, whitening: Floats) -> None:
        self._mean = samples.mean
        self._whitening = whitening

    def transform(self, values: Floats, lengths: Ints) -> Floats:
        """Return the z-scores of `values`, which do not depend on `lengths`."""
        return np.asarray((values - self._mean) @ self._whitening)


def compute_expected_sqrt(rates: Floats) -> Floats:
    """Return E[sqrt(X)] for a Poisson variable X with each of the `rates`."""
    table_rates, table_roots = _tabulate_expected_sqrt()
    asymptotic = np.sqrt(np.abs(rates - 0.25))
    return np.where(rates > table_rates[-1], asymptotic, np.interp(rates, table_rates, table_roots))


@cache
def _tabulate_expected_sqrt() -> tuple[Floats, Floats]:
    rates = np.geomspace(1e-3, 50, 200)[:, None]
    counts = np.arange(150)
    log_factorials = np.log(counts.clip(1)).cumsum()
    pmf = np.exp(counts * np.log(rates) - rates - log_factorials)
    return np.append(0, rates), np.append(0, pmf @ np.sqrt(counts))
