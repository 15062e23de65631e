"""Edge weights, against naive counts."""

from itertools import combinations

import pytest

from novel_topology.characters.cast import Cast, Character
from novel_topology.topology.networks.edges import build_network
from novel_topology.topology.networks.graphs import character_network, ties_along_book
from novel_topology.topology.networks.persistence import compute_network_persistence
from support.casts import make_cast_from_scenes, make_random_cast


def select_within_window(positions, others, window):
    return [p for p in positions if any(abs(p - other) <= window for other in others)]


def count_passages(positions, window):
    """Count the distinct positions that have no earlier one within two windows."""
    return sum(not any(0 < p - other <= 2 * window for other in positions) for p in set(positions))


def count_in_tenth(positions, index, length):
    return sum(index <= 10 * position / length < index + 1 for position in positions)


@pytest.mark.parametrize("seed", range(12))
def test_edge_attributes_equal_naive_counts(seed):
    cast = make_random_cast(seed, 5, scenes=8)
    window = [1, 7, 100][seed % 3]
    graph = character_network(cast, window=window)
    weights_by_part = ties_along_book(cast, window=window)
    assert dict(graph.nodes(data="mentions")) == {c.name: len(c.positions) for c in cast}

    coverage = {}
    for character in cast:
        covered = select_within_window(range(cast.length), set(character.positions), window)
        coverage[character.name] = len(covered) / cast.length
    for first, second in combinations(cast, 2):
        cooccurrences = select_within_window(first.positions, second.positions, window)
        cooccurrences += select_within_window(second.positions, first.positions, window)
        assert graph.has_edge(first.name, second.name) == bool(cooccurrences)
        if not cooccurrences:
            continue
        mentions = first.positions + second.positions
        denominator = max(len(mentions), 50)
        expected_count = len(first.positions) * coverage[second.name]
        expected_count += len(second.positions) * coverage[first.name]
        assert graph[first.name][second.name] == {
            "weight": len(cooccurrences) / denominator,
            "together": len(cooccurrences),
            "passages": count_passages(cooccurrences, window),
            "chance": pytest.approx(expected_count / denominator, abs=5.1e-5),
        }
        for index in range(10):
            cooccurrence_count = count_in_tenth(cooccurrences, index, cast.length)
            mention_count = count_in_tenth(mentions, index, cast.length)
            actual = weights_by_part.loc[(first.name, second.name), index + 1]
            assert actual == cooccurrence_count / max(mention_count, 10)


def test_build_network_window_is_inclusive():
    cast = Cast([Character("A", [100]), Character("B", [0]), Character("C", [201])], 300, 3)
    assert [edge.pair for edge in build_network(cast).edges.values()] == [("A", "B")]


def test_build_network_weight_favors_neither_frequent_nor_rare_characters():
    scenes = ["A"] * 300 + ["B"] * 300 + ["AB"] * 20 + ["CD"] * 15 + ["C", "D"] * 15 + ["EF"]
    edges = build_network(make_cast_from_scenes(scenes)).edges.values()
    assert [(edge.pair, edge.weight) for edge in edges] == [
        (("C", "D"), 30 / 60),
        (("A", "B"), 40 / 640),
        (("E", "F"), 2 / 50),
    ]


def test_build_network_is_invariant_under_reversal_of_the_book():
    cast = make_random_cast(3, 8, scenes=30)
    characters = [
        Character(character.name, [cast.length - 1 - position for position in character.positions])
        for character in cast
    ]
    reversed_cast = Cast(characters, cast.length, cast.top)
    assert character_network(reversed_cast).adj == character_network(cast).adj
    expected = compute_network_persistence(build_network(cast))
    assert compute_network_persistence(build_network(reversed_cast)) == expected
