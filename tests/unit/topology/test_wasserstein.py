"""The batched Wasserstein kernels, against a worked example and GUDHI."""

import numpy as np
import pytest
from gudhi.wasserstein import wasserstein_distance

from novel_topology.topology.wasserstein import compute_wasserstein_distances

EMPTY_DIAGRAM = np.empty((0, 2))


def test_compute_wasserstein_distances_reproduces_worked_example():
    diagrams = [np.array([[1.0, 5.0], [2.0, 3.0]]), np.array([[1.5, 6.0]]), EMPTY_DIAGRAM]
    left = np.array([0, 0, 2])
    right = np.array([1, 2, 2])
    actual = compute_wasserstein_distances(diagrams, left, right, order=1)
    assert actual.tolist() == [1 + 0.5, 2 + 0.5, 0]


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("has_zero_births", [True, False])
@pytest.mark.parametrize("decimals", [1, 15])
def test_compute_wasserstein_distances_equals_gudhi(order, has_zero_births, decimals):
    rng = np.random.default_rng(decimals)
    diagrams = [EMPTY_DIAGRAM]
    for size in rng.integers(0, 12, 16):
        births = rng.random(size).round(decimals)
        if has_zero_births:
            births[:] = 0
        diagrams.append(np.column_stack([births, births + rng.random(size).round(decimals)]))
    diagrams.append(rng.permutation(diagrams[-1]))
    left, right = np.indices((len(diagrams), len(diagrams))).reshape(2, -1)

    actual = compute_wasserstein_distances(diagrams, left, right, order=order)

    expected = [
        wasserstein_distance(diagrams[i], diagrams[j], order=order, internal_p=np.inf)
        for i, j in zip(left, right, strict=True)
    ]
    assert actual == pytest.approx(expected, abs=1e-12)
    assert not actual[left == right].any()
    # This pair is a diagram and its permutation.
    assert actual[-2] == 0
