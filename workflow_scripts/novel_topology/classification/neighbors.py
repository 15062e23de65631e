"""The paper's classifier: nearest neighbours, weighted by inverse distance."""

from collections.abc import Callable

import numpy as np

from novel_topology.classification.params import Metric
from novel_topology.types import Floats, Ints

# Maps training labels of shape (n_folds, n_train) to each author's support, of shape
# (n_folds, n_test, n_authors), which sums to 1 over the authors.
type SupportFunction = Callable[[Ints], Floats]

# Prevents division by zero. A zero vector has cosine distance 1 from every vector.
_MIN_NORM_PRODUCT = 1e-300


def limit_neighbor_count(neighbors: int, min_work_count: int) -> int:
    """Cap `neighbors`, so that the smallest author's training works can form a majority."""
    train_work_count = min_work_count - 1
    return max(1, min(neighbors, 2 * train_work_count - 1))


def compute_pairwise_distances(
    first: Floats, second: Floats, metric: Metric, *, feature_count: int
) -> Floats:
    """Compute the distances between two sets of z-scores in each fold.

    Parameters
    ----------
    first : ndarray of shape (n_folds, n_first, n_columns)
    second : ndarray of shape (n_folds, n_second, n_columns)
    metric : {"cosine", "burrows", "euclidean"}
    feature_count : int
        The number of columns in use, by which Burrows's Delta divides the Manhattan distance.

    Returns
    -------
    ndarray of shape (n_folds, n_first, n_second)
    """
    if metric == "cosine":
        return _compute_cosine_distances(first, second)
    # Importing SciPy takes longer than a whole job of the methods that do not need it.
    from scipy.spatial.distance import cdist

    folds = zip(first, second, strict=True)
    if metric == "burrows":
        return np.array([cdist(*fold, "cityblock") / feature_count for fold in folds])
    return np.array([cdist(*fold, "euclidean") for fold in folds])


def find_nearest(distances: Floats, count: int) -> Ints:
    """Return the indices of the `count` smallest values along the last axis, in ascending order.

    Of equal values, the lower index comes first.
    """
    remaining = distances.reshape(-1, distances.shape[-1]).copy()
    rows = np.arange(len(remaining))
    nearest = np.empty((len(remaining), min(count, remaining.shape[1])), dtype=np.int64)
    # For a small `count`, repeated argmin is faster than sorting. Unlike argpartition it is stable.
    for rank in range(nearest.shape[1]):
        nearest[:, rank] = remaining.argmin(axis=1)
        remaining[rows, nearest[:, rank]] = np.inf
    return nearest.reshape(*distances.shape[:-1], -1)


def fit_neighbors(
    distances: Floats, author_count: int, *, neighbors: int, power: float
) -> SupportFunction:
    """Find and weight the nearest training novels in each fold.

    Parameters
    ----------
    distances : ndarray of shape (n_folds, n_test, n_train)
    author_count : int
    neighbors : int
        The number of novels that vote. Of equally distant novels, the lower index is taken.
    power : float
        A vote's weight is 1 / distance ** power. Neighbours at distance zero share all the weight.

    Returns
    -------
    SupportFunction
    """
    nearest = find_nearest(distances, neighbors)
    nearest_distances = np.take_along_axis(distances, nearest, axis=2)
    # Weights are relative to the nearest neighbour's, so that none overflows.
    ratios = np.ones_like(nearest_distances)
    min_distances = nearest_distances[..., :1]
    np.divide(min_distances, nearest_distances, out=ratios, where=nearest_distances > 0)
    weights = ratios**power
    weights /= weights.sum(axis=2, keepdims=True)

    fold_count, test_count, _ = nearest.shape
    fold_indices = np.arange(fold_count)[:, None, None]
    # One bincount sums all votes, with a separate range of bins for each test novel.
    bin_offsets = author_count * np.arange(fold_count * test_count).reshape(-1, test_count, 1)
    bin_count = fold_count * test_count * author_count

    def compute_support(labels: Ints) -> Floats:
        bins = bin_offsets + labels[fold_indices, nearest]
        support = np.bincount(bins.ravel(), weights.ravel(), minlength=bin_count)
        return np.asarray(support, dtype=float).reshape(fold_count, test_count, author_count)

    return compute_support


def _compute_cosine_distances(first: Floats, second: Floats) -> Floats:
    first_norms = np.sqrt(np.einsum("fnp,fnp->fn", first, first))
    second_norms = np.sqrt(np.einsum("fnp,fnp->fn", second, second))
    norms = np.maximum(first_norms[:, :, None] * second_norms[:, None, :], _MIN_NORM_PRODUCT)
    distances: Floats = np.maximum(1 - first @ second.swapaxes(1, 2) / norms, 0)
    return distances
