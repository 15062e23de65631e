"""Distances between two sorted arrays of word positions."""

import numpy as np

from novel_topology.types import Floats, Ints

# The word positions of some mentions, in ascending order.
type Positions = Ints

# Two mentions are in one scene if they are at most this many words apart.
SCENE_WINDOW = 200


def find_neighbors(positions: Positions, targets: Positions) -> Ints:
    """Return the previous and the next of `targets`, in an array of shape (2, len(positions)).

    If a position has no target on one side, both rows have the target on its other side.
    """
    indices = np.searchsorted(targets, positions)
    return targets.take(np.array([indices - 1, indices]), mode="clip")


def compute_nearest_distances(positions: Positions, targets: Positions) -> Floats:
    """Return each position's distance in words to the nearest of `targets`, or inf without any."""
    if not len(targets):
        return np.full(len(positions), np.inf)
    distances = abs(positions - find_neighbors(positions, targets))
    return np.asarray(distances.min(axis=0), dtype=float)


def count_cooccurrences(
    positions: Positions, targets: Positions, window: int = SCENE_WINDOW
) -> int:
    """Count the `positions` that are at most `window` words from one of `targets`."""
    return int(np.sum(compute_nearest_distances(positions, targets) <= window))


def compute_scene_overlap(first: Positions, second: Positions) -> float:
    """Return the proportion of the shorter array that is in a scene with the longer one."""
    shorter, longer = sorted((first, second), key=len)
    return count_cooccurrences(shorter, longer) / max(1, len(shorter))
