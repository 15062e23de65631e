"""Eq. 1 to 3, against worked examples and naive implementations."""

import numpy as np
import pytest

from novel_topology.characters.cast import make_cast
from novel_topology.characters.mentions import Mention
from novel_topology.topology.character_distances import (
    compute_character_distance,
    match_positions,
    read_character_distances,
    write_character_distances,
)
from novel_topology.topology.equations import cast_distances
from novel_topology.topology.errors2018 import match_with_replacement
from support.casts import make_mentions


def match_naively(shorter, longer, *, with_replacement=False):
    candidates = list(longer)
    matched = []
    for position in shorter:
        nearest = min(candidates, key=lambda candidate: (abs(candidate - position), candidate))
        matched.append(nearest)
        if not with_replacement:
            candidates.remove(nearest)
    return matched


def test_matching_reproduces_worked_example():
    # 10 takes the earlier of 8 and 12, and 11 takes 12. For 13, 1 is then nearer than 30.
    assert match_positions([10, 11, 13], [1, 8, 12, 30]).tolist() == [8, 12, 1]
    assert match_with_replacement([10, 11, 13], [1, 8, 12, 30]).tolist() == [8, 12, 12]


@pytest.mark.parametrize("seed", range(30))
def test_matching_equals_naive_implementation(seed):
    rng = np.random.default_rng(seed)
    shorter_size, longer_size = sorted(rng.integers(1, 25, 2))
    shorter = sorted(rng.integers(0, 40, shorter_size).tolist())
    longer = sorted(rng.integers(0, 40, longer_size).tolist())
    assert match_positions(shorter, longer).tolist() == match_naively(shorter, longer)
    expected = match_naively(shorter, longer, with_replacement=True)
    assert match_with_replacement(shorter, longer).tolist() == expected


def test_compute_character_distance_reproduces_worked_example():
    first = np.array([0.5, 0.1])
    second = np.array([0.14, 0.66])
    # In sorted order the differences are 0.04 and 0.16, and those of the squares 0.0096 and 0.1856.
    expected = [((0.2 + 0.4) / 2) ** 2, ((0.0096**0.5 + 0.1856**0.5) / 2) ** 2]
    actual = compute_character_distance(first, second, np.array([0.0, 1.0]), order=0.5)
    assert actual == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize("seed", range(5))
def test_cast_distances_equal_naive_implementation(seed):
    rng = np.random.default_rng(seed)
    names = list("abcdef")
    mentions = [
        Mention(int(position), str(rng.choice(names))) for position in rng.permutation(900)[:70]
    ]
    positions = {
        name: sorted(mention.position for mention in mentions if mention.name == name)
        for name in names
    }
    cast = make_cast(mentions, 1000, top=4, bare_names=True)
    assert cast.names == sorted(names, key=lambda name: (-len(positions[name]), name))[:4]

    actual = cast_distances(cast, epsilon=0.2)

    assert actual.shape == (3, 4, 4)
    for t_index, i, j in np.ndindex(actual.shape):
        exponent = (0.8, 1, 1.2)[t_index]
        shorter = positions[cast.names[max(i, j)]]
        longer = positions[cast.names[min(i, j)]]
        pairs = zip(shorter, sorted(match_naively(shorter, longer)), strict=True)
        roots = [abs((a / 1000) ** exponent - (b / 1000) ** exponent) ** 0.5 for a, b in pairs]
        assert actual[t_index, i, j] == pytest.approx((sum(roots) / len(roots)) ** 2, abs=1e-14)


@pytest.mark.parametrize("positions", [{}, {"A": [1]}, {"=1+1": [1, 5], 'O"Neil': [2], "t": [7]}])
def test_write_character_distances_round_trip_is_exact(tmp_path, positions):
    cast = make_cast(make_mentions(**positions), 9, top=5, bare_names=True)
    distances = cast_distances(cast)
    write_character_distances(tmp_path / "distances.tsv", cast.names, distances)
    assert np.array_equal(read_character_distances(tmp_path / "distances.tsv"), distances)
