"""The persistent homology of a network's clique complex, with edges added by descending weight.

Three pairwise connected characters span a triangle. Two characters who never co-occur have no edge
at any weight, so components can stay separate and a loop can stay unfilled.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from novel_topology.topology.components import merge_components
from novel_topology.topology.networks.edges import Network

if TYPE_CHECKING:
    from gudhi import SimplexTree

type NamePair = tuple[str, str]

# The limits on a chord, which is an edge between non-adjacent members of a representative cycle.
# The weight is relative to the cycle's minimum weight.
MAX_CHORD_COOCCURRENCE_RATE = 0.2
MAX_CHORD_RELATIVE_WEIGHT = 0.5
MIN_CYCLE_EDGE_PASSAGES = 2
MIN_CYCLE_LENGTH = 4
# The search is exponential in the length, and a longer cycle is too hard to read.
MAX_CYCLE_LENGTH = 8
# Below every negated weight, so that all nodes precede all edges.
_NODE_FILTRATION = -2.0


class Merge(NamedTuple):
    """A bar of dimension 0: an edge joins two connected components.

    Attributes
    ----------
    weight : float
        The weight of the edge. `strength` is an alias.
    pair : tuple of str
        The edge, with one member of each component, in the order of `components`.
    components : tuple of list of str
        The two components. They and their members are in the order of the cast, and a single
        character counts as a component. `circles` is an alias.
    """

    weight: float
    pair: NamePair
    components: tuple[list[str], list[str]]

    # The aliases in this module are the report's terms, and are part of the public API.
    @property
    def strength(self) -> float:
        return self.weight

    @property
    def circles(self) -> tuple[list[str], list[str]]:
        return self.components


class Loop(NamedTuple):
    """A bar of dimension 1.

    Attributes
    ----------
    birth : float
        The weight at which the loop appears.
    death : float
        The weight at which it is filled, or 0 if it never is.
    closed_by : tuple of str
        The edge that creates it.
    cycle : list of str
        The members of a representative cycle in order, or [] if no cycle qualifies. Adjacent
        members co-occur in at least two passages, with a weight of at least `birth`. Any other two
        have at most half of that weight, and a co-occurrence rate of at most 0.2. `ring` is an
        alias.
    """

    birth: float
    death: float
    closed_by: NamePair
    cycle: list[str]

    @property
    def cycle_edges(self) -> list[NamePair]:
        """The pairs of adjacent members, in order around the cycle."""
        return list(zip(self.cycle, self.cycle[1:] + self.cycle[:1], strict=True))

    @property
    def non_adjacent_pairs(self) -> list[NamePair]:
        """All other pairs of the cycle's members."""
        adjacent = {frozenset(pair) for pair in self.cycle_edges}
        return [pair for pair in combinations(self.cycle, 2) if frozenset(pair) not in adjacent]

    @property
    def ring(self) -> list[str]:
        return self.cycle


class NetworkPersistence(NamedTuple):
    """The barcode of a network, with the characters behind each bar.

    Attributes
    ----------
    merges : list of Merge
        By descending weight.
    loops : list of Loop
        By descending persistence, and by the names in `closed_by` on a tie.
    components : list of list of str
        The connected components of the whole network. `apart` is an alias.
    loops_with_cycle : list of Loop
        The loops that have a representative cycle. `rings` is an alias.
    """

    merges: list[Merge]
    loops: list[Loop]
    components: list[list[str]]

    @property
    def loops_with_cycle(self) -> list[Loop]:
        return [loop for loop in self.loops if loop.cycle]

    @property
    def rings(self) -> list[Loop]:
        return self.loops_with_cycle

    @property
    def apart(self) -> list[list[str]]:
        return self.components


def compute_network_persistence(network: Network) -> NetworkPersistence:
    """Compute the bars of dimensions 0 and 1. Edges of equal weight are added in GUDHI's order."""
    names = network.cast.names
    simplex_tree = _build_clique_complex(network)
    edges = [
        (min(simplex), max(simplex))
        for simplex, _ in simplex_tree.get_filtration()
        if len(simplex) == 2
    ]

    def get_names(indices: Iterable[int]) -> list[str]:
        return [names[index] for index in indices]

    component_merges, components = merge_components(len(names), edges)
    merges = []
    for (first, second), (first_component, second_component) in component_merges:
        pair = (names[first], names[second])
        members = (get_names(first_component), get_names(second_component))
        merges.append(Merge(network.get_weight(*pair), pair, members))

    named_edges = [(names[first], names[second]) for first, second in edges]
    loops = _find_loops(network, simplex_tree, named_edges)
    return NetworkPersistence(merges, loops, [get_names(component) for component in components])


def find_max_component_split(merges: Iterable[Merge]) -> tuple[float, list[list[str]]]:
    """Find the weight threshold with the most connected components of two or more members.

    Parameters
    ----------
    merges : iterable of Merge
        At least one, by descending weight.

    Returns
    -------
    weight : float
        The highest such threshold.
    components : list of list of str
        The components of two or more members, once all edges of that weight are added.
    """
    components_by_root: dict[str, list[str]] = {}
    components_by_weight = {}
    for merge in merges:
        first, second = merge.components
        components_by_root.pop(second[0], None)
        components_by_root[first[0]] = first + second
        components_by_weight[merge.weight] = list(components_by_root.values())
    weight = max(components_by_weight, key=lambda weight: len(components_by_weight[weight]))
    return weight, components_by_weight[weight]


def _build_clique_complex(network: Network) -> SimplexTree:
    """Return the complex up to dimension 2. Its vertices are indices into the cast."""
    from gudhi import SimplexTree

    indices = {name: index for index, name in enumerate(network.cast.names)}
    simplex_tree = SimplexTree()
    for index in indices.values():
        simplex_tree.insert([index], _NODE_FILTRATION)
    # GUDHI's filtrations ascend. Negating a weight is exact, whereas 1 - weight would round.
    for edge in network.edges.values():
        simplex_tree.insert([indices[edge.first], indices[edge.second]], -edge.weight)
    simplex_tree.expansion(2)
    return simplex_tree


def _find_loops(network: Network, simplex_tree: SimplexTree, edges: list[NamePair]) -> list[Loop]:
    """Return the bars of dimension 1. `edges` are in filtration order."""
    names = network.cast.names
    # GUDHI skips the complex's top dimension by default, which is 1 if there is no triangle.
    simplex_tree.compute_persistence(
        homology_coeff_field=2, persistence_dim_max=simplex_tree.dimension() < 2
    )
    loops = []
    for birth_simplex, death_simplex in simplex_tree.persistence_pairs():
        if len(birth_simplex) != 2:
            continue
        closed_by = (names[min(birth_simplex)], names[max(birth_simplex)])
        birth = -simplex_tree.filtration(birth_simplex)
        death = -simplex_tree.filtration(death_simplex) if death_simplex else 0.0
        cycle = _find_representative_cycle(network, edges[: edges.index(closed_by) + 1])
        loops.append(Loop(birth, death, closed_by, cycle))
    return sorted(loops, key=lambda loop: (loop.death - loop.birth, loop.closed_by))


def _find_representative_cycle(network: Network, edges: Sequence[NamePair]) -> list[str]:
    """Search breadth-first for the shortest cycle through `edges[-1]` that `Loop.cycle` allows.

    That edge creates a loop, so any cycle through it is born with the loop and lasts as long.
    """
    start, end = edges[-1]
    max_chord_weight = MAX_CHORD_RELATIVE_WEIGHT * network.get_weight(start, end)
    neighbors: dict[str, list[str]] = {name: [] for name in network.cast.names}
    for first, second in edges:
        if network.edges[frozenset((first, second))].passage_count >= MIN_CYCLE_EDGE_PASSAGES:
            neighbors[first].append(second)
            neighbors[second].append(first)
    if end not in neighbors[start]:
        return []

    def is_chord_allowed(first: str, second: str) -> bool:
        chord = network.get_edge(first, second)
        return chord is None or (
            chord.weight <= max_chord_weight
            and chord.max_cooccurrence_rate <= MAX_CHORD_COOCCURRENCE_RATE
        )

    paths = [[start, end]]
    for length in range(3, MAX_CYCLE_LENGTH + 1):
        extended_paths = [
            [*path, name]
            for path in paths
            for name in neighbors[path[-1]]
            if name not in path and all(is_chord_allowed(name, member) for member in path[1:-1])
        ]
        if length >= MIN_CYCLE_LENGTH:
            for path in extended_paths:
                if start in neighbors[path[-1]]:
                    return path
        # On a longer cycle, the last member is not adjacent to `start`.
        paths = [path for path in extended_paths if is_chord_allowed(start, path[-1])]
    return []
