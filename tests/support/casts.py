"""Casts built from scenes, so that a test controls which characters co-occur."""

import numpy as np

from novel_topology.characters.cast import Cast, rank_characters
from novel_topology.characters.mentions import Mention

# In words, and more than two co-occurrence windows.
SCENE_SPACING = 500


def make_mentions(**positions_by_name):
    """Return the mentions at each name's positions, in reading order."""
    return sorted(
        Mention(position, name)
        for name, positions in positions_by_name.items()
        for position in positions
    )


def make_cast_from_scenes(scenes):
    """Mention each scene's members once, too far from other scenes to co-occur with them."""
    mentions = [
        Mention(SCENE_SPACING * scene_index + offset, name)
        for scene_index, scene in enumerate(scenes)
        for offset, name in enumerate(scene)
    ]
    return Cast(rank_characters(mentions), length=max(SCENE_SPACING * len(scenes), 1), top=10)


def make_cycle_scenes(members):
    """Return 20 scenes for each adjacent pair in a cycle of one-letter names."""
    successors = members[1:] + members[0]
    return [first + second for first, second in zip(members, successors, strict=True)] * 20


def make_random_cast(seed, size, *, scenes, names=()):
    """Draw `scenes` groups of one to three characters, and repeat each one to six times.

    Some consecutive scenes are close enough to co-occur.
    """
    rng = np.random.default_rng(seed)
    names = names or [f"N{index:02}" for index in range(size)]
    groups = [rng.permutation(size)[: rng.choice([1, 2, 2, 2, 3])] for _ in range(scenes)]
    repeat_counts = rng.integers(1, 7, scenes)
    mentions = []
    scene_start = 0
    for group_index in rng.permutation(np.repeat(range(scenes), repeat_counts)):
        for member in groups[group_index]:
            mentions.append(Mention(scene_start + int(rng.integers(12)), names[member]))
        scene_start += int(rng.integers(95, 300))
    return Cast(rank_characters(mentions), length=scene_start, top=size)


def make_random_distances(rng, size, *, with_ties=False):
    """Return a symmetric matrix between `size` characters, with a zero diagonal."""
    values = rng.integers(1, 7, (size, size)) if with_ties else rng.random((size, size))
    upper = np.triu(values, k=1)
    return (upper + upper.T).astype(float)
