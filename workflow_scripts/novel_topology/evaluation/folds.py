"""The paper's cross-validation folds, which are the same for every method."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from novel_topology.classification.labels import AuthorLabels, factorize_keys
from novel_topology.seeding import make_rng
from novel_topology.types import Ints

# The number of array elements in one batch, chosen so that it stays in the CPU cache.
_BATCH_ELEMENTS = 200_000
# In place of a fold's index, for a novel that an iteration did not sample.
_NOT_SAMPLED = -1


class Folds(NamedTuple):
    """A group of folds whose training sets, and whose test sets, have equal sizes.

    Attributes
    ----------
    train : ndarray of shape (n_folds, n_train)
        Sorted indices into `AuthorLabels.rows`.
    test : ndarray of shape (n_folds, n_test)
        Sorted indices into `AuthorLabels.rows`.
    iteration : ndarray of shape (n_folds,)
    fold : ndarray of shape (n_folds,)
        Each fold's index within its iteration.
    """

    train: Ints
    test: Ints
    iteration: Ints
    fold: Ints


def make_pair_folds(
    labeled: AuthorLabels, *, iterations: int, folds: int, seed: int
) -> list[Folds]:
    """Draw the paper's balanced folds. They depend only on `seed` and these authors' books.

    Parameters
    ----------
    labeled : AuthorLabels
    iterations : int
        Each iteration samples as many works by each author as the smallest author has.
    folds : int
        The number of unstratified folds in an iteration, or one per work if there are fewer works.
    seed : int

    Returns
    -------
    list of Folds
        One group for each combination of training size and test size.
    """
    rng = make_rng(seed, *labeled.authors)
    sample_size = labeled.work_counts.min()
    samples = []
    for label in range(len(labeled.authors)):
        author_units = np.flatnonzero(labeled.unit_labels == label)
        samples.append(draw_permutations(author_units, iterations, rng)[:, :sample_size])
    unit_orders = rng.permuted(np.hstack(samples), axis=1)
    return _group_folds_by_size(_assign_folds(labeled, unit_orders, folds))


def make_all_author_folds(
    labeled: AuthorLabels, *, iterations: int, folds: int, seed: int
) -> list[Folds]:
    """Draw folds like `make_pair_folds`, but with every work in every iteration."""
    units = np.arange(len(labeled.unit_labels))
    unit_orders = draw_permutations(units, iterations, make_rng(seed, "all authors"))
    return _group_folds_by_size(_assign_folds(labeled, unit_orders, folds))


def draw_permutations(values: Ints, count: int, rng: np.random.Generator) -> Ints:
    """Return `count` independent permutations of `values`, one in each row."""
    return rng.permuted(np.tile(values, (count, 1)), axis=1)


def iter_batches(fold_groups: list[Folds], feature_count: int) -> Iterator[Folds]:
    """Split the groups into batches whose features, or distances, fit in the CPU cache."""
    for group in fold_groups:
        fold_elements = group.train.shape[1] * max(feature_count, group.test.shape[1])
        batch_size = max(1, _BATCH_ELEMENTS // fold_elements)
        for start in range(0, len(group.train), batch_size):
            yield Folds(*(field[start : start + batch_size] for field in group))


def _assign_folds(labeled: AuthorLabels, unit_orders: Ints, max_folds: int) -> Ints:
    """Split each row of `unit_orders` into consecutive folds of whole works.

    Return each novel's test fold, or `_NOT_SAMPLED`, with the shape (n_iterations, n_novels).
    """
    unit_works = labeled.unit_works
    unit_folds = np.full((len(unit_orders), len(unit_works)), _NOT_SAMPLED)
    for iteration, units in enumerate(unit_orders):
        # A work with several authors has several units. The first of them decides its fold.
        work_ranks = factorize_keys(unit_works[units].tolist())
        work_count = int(work_ranks.max()) + 1
        fold_count = min(max_folds, work_count)
        folds = np.arange(fold_count)
        fold_sizes = work_count // fold_count + (folds < work_count % fold_count)
        unit_folds[iteration, units] = np.repeat(folds, fold_sizes)[work_ranks]
    return unit_folds[:, labeled.units]


def _group_folds_by_size(assignments: Ints) -> list[Folds]:
    """Convert the result of `_assign_folds` into rectangular arrays of indices."""
    groups_by_size: dict[tuple[int, int], list[Folds]] = defaultdict(list)
    for fold in range(assignments.max() + 1):
        is_test = assignments == fold
        is_train = (assignments != _NOT_SAMPLED) & ~is_test
        sizes = np.column_stack([is_train.sum(axis=1), is_test.sum(axis=1)])
        nonempty_sizes = sizes[is_test.any(axis=1)]
        for size in set(map(tuple, nonempty_sizes.tolist())):
            iterations = np.flatnonzero((sizes == size).all(axis=1))
            train = _find_true_columns(is_train[iterations])
            test = _find_true_columns(is_test[iterations])
            fold_indices = np.full(len(iterations), fold)
            groups_by_size[size].append(Folds(train, test, iterations, fold_indices))
    return [_concatenate_folds(groups) for groups in groups_by_size.values()]


def _find_true_columns(mask: NDArray[np.bool_]) -> Ints:
    """Return the indices of each row's true entries. All rows must have equally many."""
    return np.nonzero(mask)[1].reshape(len(mask), -1)


def _concatenate_folds(groups: list[Folds]) -> Folds:
    return Folds(*(np.concatenate(arrays) for arrays in zip(*groups, strict=True)))
