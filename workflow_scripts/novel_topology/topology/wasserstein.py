"""Exact Wasserstein distances for many pairs of diagrams at once, under the maximum norm.

A cost is a distance raised to the power `order`. Diagrams whose bars are all born at 0, as in
dimension 0, are matched by dynamic programming, and all others by linear assignment.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from novel_topology.types import Floats, Ints

# A batch of pairs uses about this many floats, so that it stays in the CPU cache.
_FLOATS_PER_BATCH = 200_000
# The number of working arrays of each solver, which determines the pairs per batch.
_ALIGNMENT_ARRAY_COUNT = 8
_ASSIGNMENT_ARRAY_COUNT = 2


def compute_wasserstein_distances(
    diagrams: Sequence[Floats], left: Ints, right: Ints, *, order: float
) -> Floats:
    """Compute the distance from `diagrams[left[i]]` to `diagrams[right[i]]`, for each i.

    Parameters
    ----------
    diagrams : sequence of ndarray of shape (n_points, 2)
        Finite births and deaths. A point's distance to the diagonal is half its persistence.
    left, right : ndarray of shape (n_pairs,)
        Indices into `diagrams`.
    order : float
        The order of the Wasserstein distance, at least 1.

    Returns
    -------
    ndarray of shape (n_pairs,)
        Exactly 0 for diagrams with the same points in any order.
    """
    sizes = np.array([len(diagram) for diagram in diagrams])
    points = np.concatenate(diagrams)
    diagram_indices = np.repeat(np.arange(len(sizes)), sizes)
    # The assignment solver is fastest when each diagram lists its most persistent points first.
    points = points[np.lexsort((points[:, 0] - points[:, 1], diagram_indices))]
    if points[:, 0].any():
        costs = _compute_general_costs(points, diagram_indices, sizes, left, right, order)
    else:
        costs = _compute_zero_birth_costs(points, diagram_indices, sizes, left, right, order)
    return costs ** (1 / order)


def _compute_zero_birth_costs(
    points: Floats, diagram_indices: Ints, sizes: Ints, left: Ints, right: Ints, order: float
) -> Floats:
    """Return the minimum cost of each pair, where all births are 0."""
    # One column per diagram. The padding is bars of length 0, which change no cost.
    deaths = np.zeros((sizes.max(), len(sizes)))
    row_indices = np.arange(len(points)) - _compute_offsets(sizes)[diagram_indices]
    deaths[row_indices, diagram_indices] = points[:, 1]
    deaths.sort(axis=0)

    costs = np.empty(len(left))
    for batch in _split_into_batches(np.arange(len(left)), _ALIGNMENT_ARRAY_COUNT * len(deaths)):
        first = deaths.take(left[batch], axis=1)
        second = deaths.take(right[batch], axis=1)
        costs[batch] = _solve_alignments(first, second, order)
    return costs


def _compute_general_costs(
    points: Floats, diagram_indices: Ints, sizes: Ints, left: Ints, right: Ints, order: float
) -> Floats:
    """Return the minimum cost of each pair. A batch has pairs with the same smaller diagram."""
    diagonal_costs = (np.abs(points[:, 1] - points[:, 0]) / 2) ** order
    point_table = np.vstack([points.T, diagonal_costs])
    offsets = _compute_offsets(sizes)
    is_left_larger = sizes[left] > sizes[right]
    smaller = np.where(is_left_larger, right, left)
    larger = np.where(is_left_larger, left, right)

    # Matching the whole larger diagram to the diagonal is the result if the smaller is empty.
    costs = np.empty(len(left))
    costs[:] = np.bincount(diagram_indices, diagonal_costs, len(sizes))[larger]

    pairs_by_smaller = np.argsort(smaller, kind="stable")
    bounds = np.searchsorted(smaller[pairs_by_smaller], np.arange(len(sizes) + 1))
    pair_counts = np.diff(bounds)
    for index in np.flatnonzero((sizes > 0) & (pair_counts > 0)):
        pairs = pairs_by_smaller[bounds[index] : bounds[index + 1]]
        smaller_table = point_table[:, offsets[index] : offsets[index] + sizes[index]]
        floats_per_pair = _ASSIGNMENT_ARRAY_COUNT * sizes[index] * sizes[larger[pairs]].mean()
        for batch in _split_into_batches(pairs, floats_per_pair):
            batch_sizes = sizes[larger[batch]]
            batch_offsets = _compute_offsets(batch_sizes)
            shifts = np.repeat(offsets[larger[batch]] - batch_offsets, batch_sizes)
            larger_table = point_table.take(shifts + np.arange(len(shifts)), axis=1)
            costs[batch] = _solve_assignments(smaller_table, larger_table, batch_offsets, order)
    return costs


def _solve_alignments(first: Floats, second: Floats, order: float) -> Floats:
    """Return the minimum cost between bars born at 0, from sorted deaths of shape (bars, pairs).

    The points lie on a line and the cost is convex, so an optimal matching preserves their order
    and follows the edit-distance recurrence. Each step fills one antidiagonal of the table: row i
    has the minimum cost for i bars of `first` and `step - i` bars of `second`.
    """
    bar_count, pair_count = first.shape
    # Reversed, `second` is read in ascending index order along an antidiagonal.
    second = second[::-1].copy()
    first_deletions = (first / 2) ** order
    second_deletions = (second / 2) ** order
    before_previous, previous, current, scratch = np.zeros((4, bar_count + 1, pair_count))
    for step in range(1, 2 * bar_count + 1):
        # Rotate the buffers, so that the loop allocates nothing.
        before_previous, previous, current = previous, current, before_previous
        if step <= bar_count:
            np.add(previous[0], second_deletions[-step], out=current[0])
            np.add(previous[step - 1], first_deletions[step - 1], out=current[step])
        start = max(1, step - bar_count)
        stop = min(step, bar_count + 1)
        rows = slice(start, stop)
        first_rows = slice(start - 1, stop - 1)
        second_rows = slice(bar_count - step + start, bar_count - step + stop)
        costs = current[rows]
        alternative = scratch[rows]

        # Match the two bars to each other.
        np.subtract(first[first_rows], second[second_rows], out=costs)
        np.abs(costs, out=costs)
        _apply_power_in_place(costs, order)
        costs += before_previous[first_rows]
        # Or match one of them to the diagonal.
        np.add(previous[first_rows], first_deletions[first_rows], out=alternative)
        np.minimum(costs, alternative, out=costs)
        np.add(previous[rows], second_deletions[second_rows], out=alternative)
        np.minimum(costs, alternative, out=costs)
    total_costs: Floats = current[-1]
    return total_costs


def _solve_assignments(smaller: Floats, larger: Floats, offsets: Ints, order: float) -> Floats:
    """Return the minimum cost between one diagram and each of several with at least its size.

    `smaller` and `larger` have one column per point: birth, death and cost to the diagonal. In
    `larger`, a diagram starts at each of the `offsets`.

    Each point of the smaller diagram is assigned a point of the larger, and both are matched to
    the diagonal if that is cheaper. So the cost matrix is m by n, with no copies of the diagonal.
    """
    # The cost of each assignment, relative to matching the larger's point to the diagonal.
    relative_costs = cdist(smaller[:2].T, larger[:2].T, "chebyshev")
    _apply_power_in_place(relative_costs, order)
    relative_costs -= larger[2]
    np.minimum(relative_costs, smaller[2, :, None], out=relative_costs)

    column_ranges = pairwise([*offsets.tolist(), None])
    assigned_columns = np.array(
        [linear_sum_assignment(relative_costs[:, start:stop])[1] for start, stop in column_ranges]
    )
    assigned_columns += offsets[:, None]

    # Sum the absolute costs, not the relative ones, so that equal diagrams give exactly 0.
    assigned = larger.take(assigned_columns, axis=1)
    match_costs = np.abs(assigned[:2] - smaller[:2, None]).max(axis=0)
    _apply_power_in_place(match_costs, order)
    point_costs = larger[2].copy()
    point_costs[assigned_columns] = np.minimum(match_costs, smaller[2] + assigned[2])
    total_costs: Floats = np.add.reduceat(point_costs, offsets)
    return total_costs


def _compute_offsets(sizes: Ints) -> Ints:
    """Return the start index of each of several concatenated arrays."""
    return np.cumsum(sizes) - sizes


def _split_into_batches(pairs: Ints, floats_per_pair: float) -> list[Ints]:
    batch_size = max(1, int(_FLOATS_PER_BATCH / max(floats_per_pair, 1)))
    return [pairs[start : start + batch_size] for start in range(0, len(pairs), batch_size)]


def _apply_power_in_place(values: Floats, order: float) -> None:
    if order != 1:
        values **= order
