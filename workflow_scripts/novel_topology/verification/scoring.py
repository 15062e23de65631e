"""Cosine scores with symmetric normalization (S-norm) against a cohort of impostors."""

import numpy as np

from novel_topology.types import Floats, Ints

# A work of this many words has half the squared weight of an infinitely long one.
_HALF_WEIGHT_WORDS = 10_000
# A cohort author whose cosine exceeds the median by more standard deviations is a near-duplicate.
_NEAR_DUPLICATE_THRESHOLD = 4.5
# Converts a median absolute deviation (MAD) to the standard deviation of a normal distribution.
_MAD_TO_STD = 1.4826
_MIN_NORM = 1e-12


class ImpostorCohort:
    """The background's authors, against whom scores are normalized.

    What many authors have in common, such as a period or a first-person narrator, says little
    about any one of them. The cohort's principal axes are therefore damped.

    Parameters
    ----------
    z_scores : ndarray of shape (n_books, n_features)
    authors : ndarray of shape (n_books,)
    damping : float
        An axis keeps half of its variance if its eigenvalue equals `damping`, where a single
        author contributes 1. Infinity disables the damping.

    Attributes
    ----------
    authors : ndarray of shape (n_authors,)
        The sorted labels.
    embeddings : ndarray of shape (n_authors, n_features)
    """

    def __init__(self, z_scores: Floats, authors: Ints, damping: float) -> None:
        self.authors, labels = np.unique(authors, return_inverse=True)
        membership = np.eye(len(self.authors))[labels].T
        centroids = normalize_rows(membership @ normalize_rows(z_scores))
        eigenvalues, eigenvectors = np.linalg.eigh(centroids @ centroids.T)
        self._axes = normalize_rows(eigenvectors.T @ centroids)
        self._shrinkage = 1 - 1 / np.sqrt(1 + eigenvalues.clip(0) / damping)
        self.embeddings = normalize_rows(membership @ self.embed(z_scores))

    def embed(self, z_scores: Floats) -> Floats:
        """Return rows of z-scores as damped unit vectors."""
        return normalize_rows(z_scores - (z_scores @ self._axes.T * self._shrinkage) @ self._axes)

    def compute_scores(self, texts: Floats, candidates: Floats) -> Floats:
        """Return the score of each embedded text (row) for each embedded candidate (column).

        Their cosine is standardized among the text's cosines to the cohort, and again among the
        candidate's. The score is the sum of the two, and is about 0 for an impostor.
        """
        cosines = texts @ candidates.T
        by_text = self._standardize_cosines(cosines, texts)
        by_candidate = self._standardize_cosines(cosines.T, candidates).T
        return np.asarray(by_text + by_candidate)

    def find_near_duplicates(self, probes: Floats) -> Ints:
        """Return the authors who are similar enough to an embedded probe to have written it."""
        cosines = probes @ self.embeddings.T
        deviations = cosines - np.median(cosines, axis=1, keepdims=True)
        # Unlike the standard deviation, the MAD is not inflated by a near-duplicate.
        robust_std = _MAD_TO_STD * np.median(np.abs(deviations), axis=1, keepdims=True)
        is_near_duplicate = (deviations > _NEAR_DUPLICATE_THRESHOLD * robust_std).any(axis=0)
        return np.asarray(self.authors[is_near_duplicate])

    def _standardize_cosines(self, cosines: Floats, embeddings: Floats) -> Floats:
        cohort_cosines = embeddings @ self.embeddings.T
        mean = cohort_cosines.mean(axis=1, keepdims=True)
        std = cohort_cosines.std(axis=1, keepdims=True)
        return np.asarray((cosines - mean) / std)


def compute_author_direction(z_scores: Floats, lengths: Ints) -> Floats:
    """Return the sum of the directions of an author's works, in which short works weigh less."""
    weights = np.sqrt(lengths / (lengths + _HALF_WEIGHT_WORDS))
    return np.asarray(weights @ normalize_rows(z_scores))


def normalize_rows(rows: Floats) -> Floats:
    """Scale each row to Euclidean norm 1. A row of zeros is unchanged."""
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(_MIN_NORM))
