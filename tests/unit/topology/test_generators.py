"""The generators of merges and loops correspond to GUDHI's bars."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from gudhi import SimplexTree

from novel_topology.topology.diagrams import compute_rips_diagrams
from novel_topology.topology.generators import find_loops, find_merges, trace_cycles
from support.casts import make_random_distances


def compute_first_betti_number(distances, threshold, coned_edges=()):
    """Count the loops of the Rips complex, with a cone from a new vertex over `coned_edges`."""
    simplex_tree = SimplexTree()
    for vertex_count in (1, 2, 3):
        for simplex in combinations(range(len(distances)), vertex_count):
            if distances[np.ix_(simplex, simplex)].max() <= threshold:
                simplex_tree.insert(simplex)
    for edge in coned_edges:
        simplex_tree.insert([*edge, len(distances)])
    simplex_tree.compute_persistence(homology_coeff_field=2, persistence_dim_max=True)
    return [*simplex_tree.betti_numbers(), 0][1]


def count_loops_removed_by_cone(distances, threshold, edges):
    """Return 1 if the cycle `edges` is not yet a boundary at `threshold`, and otherwise 0."""
    without_cone = compute_first_betti_number(distances, threshold)
    return without_cone - compute_first_betti_number(distances, threshold, edges)


@pytest.mark.parametrize("with_ties", [False, True])
@pytest.mark.parametrize("size", [2, 3, 5, 10, 25])
def test_find_merges_and_find_loops_equal_gudhi_bars(size, with_ties):
    for seed in range(10):
        distances = make_random_distances(np.random.default_rng(seed), size, with_ties=with_ties)
        expected_merges, expected_loops = compute_rips_diagrams(distances, max_dimension=1)
        assert [merge.death for merge in find_merges(distances)] == expected_merges[:, 1].tolist()
        loops = [[loop.birth, loop.death] for loop in find_loops(distances)]
        assert sorted(loops) == sorted(expected_loops.tolist())


def test_find_loops_cycle_appears_at_birth_and_is_filled_at_death():
    simple_cycle_count = 0
    for seed in range(12):
        distances = make_random_distances(np.random.default_rng(seed), 10)
        for loop in find_loops(distances):
            walks = list(trace_cycles(loop.edges))
            steps = [tuple(sorted(step)) for walk in walks for step in pairwise(walk)]
            assert sorted(steps) == sorted(loop.edges)
            assert max(distances[edge] for edge in loop.edges) == loop.birth
            assert distances[loop.closed_by] == loop.birth
            assert distances[loop.filled_by] == loop.death
            if len(walks) == 1 and len(set(walks[0])) == len(loop.edges):
                assert count_loops_removed_by_cone(distances, loop.birth, loop.edges) == 1
                assert count_loops_removed_by_cone(distances, loop.death - 1e-9, loop.edges) == 1
                assert count_loops_removed_by_cone(distances, loop.death, loop.edges) == 0
                simple_cycle_count += 1
    assert simple_cycle_count > 30
