"""Rips diagrams, against a worked example and textbook algorithms."""

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree

from novel_topology.topology.diagrams import (
    Diagram,
    compute_rips_diagrams,
    read_diagram,
    write_diagram,
)
from support.casts import make_random_distances

SQUARE = np.array([[0, 1, 5, 4], [1, 0, 2, 6], [5, 2, 0, 3], [4, 6, 3, 0]], dtype=float)


def compute_loops_naively(distances):
    """Return the bars of dimension 1, by column reduction of the triangles' boundary matrix."""
    edges = sorted((distances[a, b], a, b) for a in range(len(distances)) for b in range(a))
    lengths = [length for length, _, _ in edges]
    indices = {(a, b): index for index, (_, a, b) in enumerate(edges)}
    triangles = [
        {indices[a, b], indices[a, c], indices[b, c]} for a, b in indices for c in range(b)
    ]
    columns_by_pivot = {}
    bars = []
    for column in sorted(triangles, key=max):
        death = lengths[max(column)]
        while column and max(column) in columns_by_pivot:
            column = column ^ columns_by_pivot[max(column)]
        if column:
            columns_by_pivot[max(column)] = column
            bars.append([lengths[max(column)], death])
    return sorted([birth, death] for birth, death in bars if birth < death)


def convert_to_lists(diagram):
    return [[points.tolist() for points in by_dimension] for by_dimension in diagram.points]


def test_compute_rips_diagrams_reproduces_worked_example():
    merges, loops = compute_rips_diagrams(SQUARE, max_dimension=1)
    assert merges.tolist() == [[0, 1], [0, 2], [0, 3]]
    assert loops.tolist() == [[4, 5]]


@pytest.mark.parametrize("size", range(12))
def test_compute_rips_diagrams_equals_textbook_algorithms(size):
    distances = make_random_distances(np.random.default_rng(size), size)
    merges, loops = compute_rips_diagrams(distances, max_dimension=1)
    tree_edge_lengths = sorted(minimum_spanning_tree(distances).data) if size else []
    assert merges[:, 1].tolist() == tree_edge_lengths
    assert sorted(loops.tolist()) == compute_loops_naively(distances)
    assert np.array_equal(compute_rips_diagrams(distances, max_dimension=0)[0], merges)


@pytest.mark.parametrize("value", [np.nan, 9.0])
def test_compute_rips_diagrams_rejects_nan_and_asymmetry(value):
    distances = SQUARE.copy()
    distances[0, 1] = value
    with pytest.raises(ValueError, match="finite, symmetric"):
        compute_rips_diagrams(distances, max_dimension=1)


@pytest.mark.parametrize("max_dimension", [0, 1, 2])
def test_write_diagram_round_trip_preserves_all_dimensions(tmp_path, max_dimension):
    # The octahedron has a void, the square a loop, and the triangle neither.
    octahedron = 1 - np.eye(6) + np.eye(6)[::-1]
    matrices = [SQUARE / 7, SQUARE[:3, :3], octahedron]
    diagram = Diagram([compute_rips_diagrams(m, max_dimension=max_dimension) for m in matrices])

    write_diagram(tmp_path / "diagram.tsv", diagram)
    restored = read_diagram(tmp_path / "diagram.tsv", max_dimension=max_dimension)

    assert convert_to_lists(restored) == convert_to_lists(diagram)
    bar_counts_by_t = [[3, 1, 0], [2, 0, 0], [5, 0, 1]]
    for by_dimension, bar_counts in zip(restored.points, bar_counts_by_t, strict=True):
        expected_shapes = [(count, 2) for count in bar_counts[: max_dimension + 1]]
        assert [points.shape for points in by_dimension] == expected_shapes
