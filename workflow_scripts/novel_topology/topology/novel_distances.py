"""Eq. 4: the distance between two novels."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from novel_topology.topology import errors2018
from novel_topology.topology.diagrams import Diagram
from novel_topology.topology.wasserstein import compute_wasserstein_distances
from novel_topology.types import Floats, Ints


def compute_diagram_distances(
    novels: Sequence[Diagram], left: Ints, right: Ints, *, order: float, errors: Collection[str]
) -> Floats:
    """The terms of Eq. 4: the Wasserstein distances of `novels[left[i]]` and `novels[right[i]]`.

    The result has shape (3, n_dimensions, n_pairs), with t along the first axis.
    """
    t_count = len(novels[0].points)
    dimension_count = novels[0].dimension_count
    distances = np.empty((t_count, dimension_count, len(left)))
    for t_index, dimension in np.ndindex(t_count, dimension_count):
        diagrams = [novel.points[t_index][dimension] for novel in novels]
        if dimension == 1 and "empty_loop" in errors:
            diagrams = [errors2018.replace_empty_diagram(loops) for loops in diagrams]
        distances[t_index, dimension] = compute_wasserstein_distances(
            diagrams, left, right, order=order
        )
    return distances


def compute_novel_distance(diagram_distances: Floats, *, errors: Collection[str]) -> Floats:
    """Eq. 4: sum the diagram distances over the dimensions, then take the Euclidean norm over t."""
    if "minus_term" in errors:
        terms = errors2018.sum_with_wrong_minus_term(diagram_distances)
    else:
        terms = diagram_distances.sum(axis=1)
    distances: Floats = np.sqrt((terms**2).sum(axis=0))
    return distances


def compute_distance_matrix(
    rows: Sequence[Diagram],
    columns: Sequence[Diagram] | None = None,
    *,
    order: float,
    errors: Collection[str] = (),
) -> Floats:
    """`distance_matrix` without the validation of its arguments."""
    matrix = np.zeros((len(rows), len(rows if columns is None else columns)))
    if not matrix.size:
        return matrix
    if columns is None:
        i, j = np.triu_indices(len(rows), k=1)
        terms = compute_diagram_distances(rows, i, j, order=order, errors=errors)
        matrix[i, j] = matrix[j, i] = compute_novel_distance(terms, errors=errors)
    else:
        i, j = np.indices(matrix.shape).reshape(2, -1)
        novels = [*rows, *columns]
        terms = compute_diagram_distances(novels, i, j + len(rows), order=order, errors=errors)
        matrix[i, j] = compute_novel_distance(terms, errors=errors)
    return matrix


def join_blocks(blocks: Iterable[Floats], novel_count: int, block_size: int) -> Floats:
    """Assemble a symmetric matrix from its blocks on and above the diagonal, in row-major order."""
    matrix = np.zeros((novel_count, novel_count))
    offsets = combinations_with_replacement(range(0, novel_count, block_size), 2)
    for (row_offset, column_offset), block in zip(offsets, blocks, strict=True):
        rows = slice(row_offset, row_offset + block_size)
        columns = slice(column_offset, column_offset + block_size)
        matrix[rows, columns] = block
        matrix[columns, rows] = block.T
    return matrix
