import numpy as np
import pytest

from novel_topology.classification.neighbors import fit_neighbors, limit_neighbor_count


@pytest.mark.parametrize(("min_work_count", "expected"), [(3, 3), (4, 5), (6, 5)])
def test_limit_neighbor_count_lets_smallest_author_form_majority(min_work_count, expected):
    assert limit_neighbor_count(5, min_work_count) == expected


@pytest.mark.parametrize(
    ("distances", "expected"),
    [
        ([1, 2, 2, 9], [2 / 3, 1 / 3]),
        ([0, 1e-9, 1e-9, 1], [1, 0]),
        ([0, 0, 0, 1], [1 / 3, 2 / 3]),
        ([1, 1, 1, 1], [1 / 3, 2 / 3]),
        ([1e-200, 2e-200, 2e-200, 1], [2 / 3, 1 / 3]),
    ],
)
def test_fit_neighbors_weights_zero_tied_and_tiny_distances(distances, expected):
    compute_support = fit_neighbors(np.array([[distances]], dtype=float), 2, neighbors=3, power=2)
    assert compute_support(np.array([[0, 1, 1, 0]]))[0, 0] == pytest.approx(expected)
