"""Whiten signatures, so that a reference's within-author covariance becomes the identity."""

import numpy as np
from numpy.typing import NDArray

from novel_topology.errors import InputError
from novel_topology.types import Floats


def find_shared_columns(signatures: Floats) -> NDArray[np.bool_]:
    """Return a mask of the features that every book has. Books are compared only on those."""
    is_shared = np.isfinite(signatures).all(axis=0)
    if not np.any(is_shared):
        raise InputError(
            f"No feature of the signature is available in all {len(signatures)} books. Remove any "
            "book that has neither punctuation nor a cast."
        )
    return np.asarray(is_shared)


def whiten_signatures(signatures: Floats, moments: Floats) -> Floats:
    """Whiten the features that all books have, and scale every book to the same norm.

    Equal norms keep an outlier from being far from every author at once. The result is rotated
    into at most one column per book, which preserves all distances.

    Parameters
    ----------
    signatures : ndarray of shape (n_books, n_features)
    moments : ndarray of shape (1 + n_features, n_features)
        The result of `Reference.estimate_moments`.

    Returns
    -------
    ndarray of shape (n_books, min(n_books, n_shared_features))
    """
    is_shared = find_shared_columns(signatures)
    centered = signatures[:, is_shared] - moments[0, is_shared]
    covariance = moments[1:][np.ix_(is_shared, is_shared)]
    # One column for each book.
    whitened = np.linalg.solve(np.linalg.cholesky(covariance), centered.T)
    whitened *= np.sqrt(len(whitened)) / np.linalg.norm(whitened, axis=0)
    return np.asarray(np.linalg.qr(whitened, mode="r")).T
