"""A network's components and cycles, against a Rips complex, NetworkX and their definitions."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from novel_topology.topology.diagrams import compute_rips_diagrams
from novel_topology.topology.networks.graphs import character_network, network_persistence
from novel_topology.topology.networks.persistence import Merge, find_max_component_split
from support.casts import make_cast_from_scenes, make_cycle_scenes, make_random_cast


@pytest.mark.parametrize("size", [2, 4, 7, 12])
def test_network_persistence_equals_rips_bars_and_networkx_components(size):
    for seed in range(15):
        cast = make_random_cast(seed, size, scenes=3 * size)
        graph = character_network(cast)
        distances = 1 - nx.to_numpy_array(graph) - np.eye(len(graph))
        rips_merges, rips_loops = compute_rips_diagrams(distances, max_dimension=1)

        persistence = network_persistence(cast)

        # In the Rips complex, separate components merge at the distance 1.
        deaths = [1 - merge.weight for merge in persistence.merges]
        deaths += [1] * (len(persistence.components) - 1)
        assert [death for death in deaths if death] == rips_merges[:, 1].tolist()
        loops = [[1 - loop.birth, 1 - loop.death] for loop in persistence.loops]
        assert sorted(loops) == sorted(rips_loops.tolist())
        expected_components = sorted(map(sorted, nx.connected_components(graph)))
        assert sorted(map(sorted, persistence.components)) == expected_components
        for merge in persistence.merges:
            first, second = merge.components
            boundary = nx.edge_boundary(graph, first, second, data="weight")
            assert merge.weight == max(weight for _, _, weight in boundary)
            assert merge.weight == graph.edges[merge.pair]["weight"]
            assert merge.pair[0] in first
            assert merge.pair[1] in second


def test_representative_cycles_satisfy_edge_and_chord_limits():
    cycle_lengths = set()
    for seed in range(60):
        cast = make_random_cast(seed, 10, scenes=20)
        graph = character_network(cast)
        positions = {character.name: np.array(character.positions) for character in cast}
        for loop in network_persistence(cast).loops_with_cycle:
            length = len(loop.cycle)
            cycle_lengths.add(length)
            assert len(set(loop.cycle)) == length
            assert loop.closed_by == tuple(loop.cycle[:2])
            for i, j in combinations(range(length), 2):
                first, second = loop.cycle[i], loop.cycle[j]
                edge = graph.get_edge_data(first, second, {"weight": 0})
                if j - i in (1, length - 1):
                    assert edge["weight"] >= loop.birth
                    assert edge["passages"] > 1
                else:
                    cooccurs = np.abs(positions[first][:, None] - positions[second]) <= 100
                    assert edge["weight"] <= loop.birth / 2
                    assert max(cooccurs.any(axis=0).mean(), cooccurs.any(axis=1).mean()) <= 0.2
    assert {4, 5} <= cycle_lengths


@pytest.mark.parametrize("members", ["ABCD", "ABCDEFGH"])
def test_chordless_cycle_is_never_filled(members):
    scenes = make_cycle_scenes(members)
    (loop,) = network_persistence(make_cast_from_scenes(scenes)).loops
    assert (loop.birth, loop.death) == (0.5, 0)
    assert set(map(frozenset, loop.cycle_edges)) == set(map(frozenset, scenes))


def test_loop_with_heavy_chords_has_no_representative_cycle():
    scenes = make_cycle_scenes("ABCD") + ["AC", "BD"] * 18
    (loop,) = network_persistence(make_cast_from_scenes(scenes)).loops
    assert loop.birth > loop.death > 0
    assert loop.cycle == []


def test_loop_with_high_chord_cooccurrence_rate_has_no_representative_cycle():
    low_rate_scenes = ["AB", "AD"] * 200 + ["BC", "DC"] * 40 + ["AC"] * 5
    assert network_persistence(make_cast_from_scenes(low_rate_scenes)).loops_with_cycle
    # The chord's weight is low, but the rare C co-occurs with A at 30 of its 110 mentions.
    high_rate_scenes = ["AB", "AD"] * 900 + ["BC", "DC"] * 40 + ["AC"] * 30
    persistence = network_persistence(make_cast_from_scenes(high_rate_scenes))
    assert persistence.loops
    assert not persistence.loops_with_cycle


@pytest.mark.parametrize(
    ("scenes", "merge_count"),
    [([], 0), (["A"], 0), (["A", "B"], 0), (["AB"], 1), (["AB", "CD", "E"], 2)],
)
def test_disjoint_scenes_stay_separate_components(scenes, merge_count):
    persistence = network_persistence(make_cast_from_scenes(scenes))
    assert len(persistence.merges) == merge_count
    assert persistence.loops == []
    assert persistence.components == [list(scene) for scene in scenes]


def test_public_aliases_return_their_attributes():
    persistence = network_persistence(make_cast_from_scenes(make_cycle_scenes("ABCD")))
    (loop,) = persistence.rings
    assert loop.ring == loop.cycle != []
    assert persistence.apart == [list("ABCD")]
    merge = persistence.merges[0]
    assert (merge.strength, merge.circles) == (merge.weight, merge.components)


def test_find_max_component_split_returns_highest_weight_on_a_tie():
    merges = [
        Merge(0.9, ("A", "B"), (["A"], ["B"])),
        Merge(0.7, ("C", "D"), (["C"], ["D"])),
        Merge(0.5, ("A", "E"), (["A", "B"], ["E"])),
        Merge(0.3, ("A", "C"), (["A", "B", "E"], ["C", "D"])),
    ]
    assert find_max_component_split(merges) == (0.7, [["A", "B"], ["C", "D"]])
