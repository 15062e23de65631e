"""Persistence in dimension 0: how connected components merge as edges are added in order."""

from collections.abc import Iterable
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

type IndexPair = tuple[int, int]


class ComponentMerge(NamedTuple):
    """An edge that joins two connected components.

    Attributes
    ----------
    edge : tuple of int
        One node of each component, in the order of `components`.
    components : tuple of list of int
        The sorted nodes of each component. The component with the lowest node is first.
    """

    edge: IndexPair
    components: tuple[list[int], list[int]]


def merge_components(
    node_count: int, edges: Iterable[IndexPair]
) -> tuple[list[ComponentMerge], list[list[int]]]:
    """Add `edges` in order to a graph of isolated nodes, as in Kruskal's algorithm.

    Parameters
    ----------
    node_count : int
        The nodes are 0 to `node_count` - 1.
    edges : iterable of tuple of int
        The edges in filtration order.

    Returns
    -------
    merges : list of ComponentMerge
        One for each edge that joins two components, in the order of `edges`.
    components : list of list of int
        The final components, each sorted, in the order of their lowest nodes.
    """
    forest = DisjointSet(range(node_count))
    merges = []
    for first, second in edges:
        if forest.connected(first, second):
            continue
        if min(forest.subset(second)) < min(forest.subset(first)):
            first, second = second, first
        components = (sorted(forest.subset(first)), sorted(forest.subset(second)))
        merges.append(ComponentMerge((first, second), components))
        forest.merge(first, second)
    return merges, sorted(sorted(component) for component in forest.subsets())
