"""The generators of a cast's Rips barcode: the characters behind each bar.

GUDHI computes the bars that the methods use, but no representative cycles. So this module reduces
the boundary matrix itself. A chain of edges is a bitmask, in which bit i is the i-th shortest edge.
Tests check that its bars equal GUDHI's. Characters are indices into the distance matrix.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from novel_topology.topology.components import IndexPair, merge_components
from novel_topology.types import Floats


class Merge(NamedTuple):
    """A bar of dimension 0: two connected components merge at the distance `death`."""

    death: float
    edge: IndexPair
    """The closest pair, with one character from each component, in the order of `components`."""
    components: tuple[list[int], list[int]]
    """Both the components and their members are ordered with the most frequent character first."""


class Loop(NamedTuple):
    """A bar of dimension 1, which the edge `closed_by` creates and the edge `filled_by` kills."""

    birth: float
    death: float
    closed_by: IndexPair
    filled_by: IndexPair
    edges: list[IndexPair]
    """A representative cycle, which appears at `birth` and becomes a boundary at `death`."""


def sort_edges(distances: Floats) -> list[IndexPair]:
    """Return all pairs by ascending distance. Ties are in lexicographic order."""
    return sorted(combinations(range(len(distances)), 2), key=lambda edge: distances[edge])


def find_merges(distances: Floats) -> list[Merge]:
    """Return the finite bars of dimension 0, by ascending death."""
    merges, _ = merge_components(len(distances), sort_edges(distances))
    return [Merge(float(distances[edge]), edge, components) for edge, components in merges]


def find_loops(distances: Floats) -> list[Loop]:
    """Return the bars of dimension 1, by descending persistence."""
    edges = sort_edges(distances)
    masks = {edge: 1 << index for index, edge in enumerate(edges)}
    # As integers, triangles sort by their longest edge, which is the filtration order.
    triangles = sorted(
        masks[a, b] | masks[a, c] | masks[b, c]
        for a, b, c in combinations(range(len(distances)), 3)
    )
    # A chain's pivot is its longest edge, which `bit_length` identifies.
    cycles_by_pivot: dict[int, int] = {}
    loops = []
    for triangle in triangles:
        cycle = triangle
        while cycle.bit_length() in cycles_by_pivot:
            cycle ^= cycles_by_pivot[cycle.bit_length()]
        if not cycle:
            continue
        cycles_by_pivot[cycle.bit_length()] = cycle
        closed_by = edges[cycle.bit_length() - 1]
        filled_by = edges[triangle.bit_length() - 1]
        birth = float(distances[closed_by])
        death = float(distances[filled_by])
        if birth < death:
            cycle = _shorten_cycle(cycle, triangles)
            cycle_edges = [edge for edge in edges if masks[edge] & cycle]
            loops.append(Loop(birth, death, closed_by, filled_by, cycle_edges))
    return sorted(loops, key=lambda loop: loop.birth - loop.death)


def trace_cycles(edges: list[IndexPair]) -> Iterator[list[int]]:
    """Decompose a cycle's edges into closed walks, each of which ends with its first node."""
    neighbors = defaultdict(list)
    for first, second in edges:
        neighbors[first].append(second)
        neighbors[second].append(first)
    for start in sorted(neighbors):
        walk = [start]
        while neighbors[walk[-1]]:
            node = walk[-1]
            next_node = min(neighbors[node])
            neighbors[node].remove(next_node)
            neighbors[next_node].remove(node)
            walk.append(next_node)
        if len(walk) > 1:
            yield walk


def _shorten_cycle(cycle: int, triangles: list[int]) -> int:
    """Replace two edges of a triangle by its third, while any triangle allows that.

    Only triangles that exist at the cycle's birth are used, so its homology class is unchanged.
    """
    existing = [triangle for triangle in triangles if triangle.bit_length() < cycle.bit_length()]
    while True:
        for triangle in existing:
            if (triangle & cycle).bit_count() >= 2:
                cycle ^= triangle
                break
        else:
            return cycle
