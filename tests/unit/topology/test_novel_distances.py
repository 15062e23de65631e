"""Eq. 4 and its computation in blocks."""

import numpy as np
import pytest

from novel_topology.topology.diagrams import Diagram
from novel_topology.topology.equations import distance_matrix, persistence
from novel_topology.topology.novel_distances import join_blocks
from support.casts import make_random_distances


def make_diagram(deaths_by_t, loops):
    return Diagram([[np.array([[0.0, death]]), loops] for death in deaths_by_t])


def test_distance_matrix_reproduces_worked_example():
    first = make_diagram([10, 10, 10], np.empty((0, 2)))
    second = make_diagram([10, 11, 15], np.array([[1.0, 3.0]]))
    # The loop costs 1 at each t, and the merges 0, 1 and 5.
    assert distance_matrix([first, second], order=1).tolist() == [[0, 41**0.5], [41**0.5, 0]]
    with_errors = distance_matrix([first], [second], order=1, errors=["minus_term", "empty_loop"])
    assert with_errors[0, 0] == pytest.approx(np.linalg.norm([2 * 1.5, 1 + 1.5, 5 + 1.5]))


def test_distance_matrix_blocks_equal_whole_matrix_exactly():
    rng = np.random.default_rng(0)
    diagrams = [
        persistence(np.array([make_random_distances(rng, size) for _ in range(3)]))
        for size in rng.integers(1, 14, 20)
    ]
    head = diagrams[:13]
    tail = diagrams[13:]
    blocks = [distance_matrix(head), distance_matrix(head, tail), distance_matrix(tail)]
    assert np.array_equal(join_blocks(blocks, 20, 13), distance_matrix(diagrams))
