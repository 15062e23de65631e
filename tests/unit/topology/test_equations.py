"""The argument validation of the public functions."""

import numpy as np
import pytest

from novel_topology.topology.equations import cast_distances, distance_matrix, persistence
from support.casts import make_cast_from_scenes

DISTANCES = np.ones((3, 2, 2)) - np.eye(2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"errors": ["reused_match"]}, r"errors is \['reused_match'\]"),
        ({"errors": "cast_length"}, "errors is 'cast_length'"),
        ({"epsilon": 1}, r"epsilon\s+Input should be less than"),
    ],
)
def test_cast_distances_rejects_invalid_option(options, message):
    with pytest.raises(ValueError, match=message):
        cast_distances(make_cast_from_scenes(["AB"]), **options)


def test_persistence_rejects_single_matrix():
    with pytest.raises(ValueError, match=r"distances has shape \(2, 2\)"):
        persistence(DISTANCES[0])


def test_distance_matrix_rejects_mixed_max_dimensions():
    diagrams = [persistence(DISTANCES, max_dimension=dimension) for dimension in (0, 1)]
    with pytest.raises(ValueError, match=r"same max_dimension, got \[0, 1\]"):
        distance_matrix(diagrams)
