"""Selection of the edges that a network's figures show, for both Matplotlib and the report."""

from novel_topology.topology.networks.edges import Edge, Network
from novel_topology.topology.networks.persistence import NetworkPersistence

# More edges would be unreadable and enlarge the report. The exported data have every edge.
MAX_DRAWN_EDGES = 90
MAX_TRACKED_EDGES = 8
# A change of weight between the book's halves is reported only if it meets both thresholds.
MIN_WEIGHT_CHANGE = 0.15
MIN_MENTIONS_PER_HALF = 20


def select_drawn_edges(network: Network, persistence: NetworkPersistence) -> list[Edge]:
    """Return the heaviest edges, and those of every merge and of the first cycle.

    They are in drawing order, by ascending weight.
    """
    required_pairs = {frozenset(merge.pair) for merge in persistence.merges}
    if persistence.loops_with_cycle:
        required_pairs.update(map(frozenset, persistence.loops_with_cycle[0].cycle_edges))
    edges = [
        edge
        for rank, (pair, edge) in enumerate(network.edges.items())
        if rank < MAX_DRAWN_EDGES or pair in required_pairs
    ]
    return edges[::-1]


def select_comparable_edges(network: Network) -> list[Edge]:
    """Return the edges with at least `MIN_MENTIONS_PER_HALF` mentions in each half of the book."""
    return [
        edge
        for edge in network.edges.values()
        if edge.mentions_by_part.reshape(2, -1).sum(axis=1).min() >= MIN_MENTIONS_PER_HALF
    ]


def find_changing_edges(network: Network) -> dict[str, Edge]:
    """Return the edges whose weight changes most from the book's first half to its second.

    The key is "grows" for the largest increase and "fades" for the largest decrease. A change
    below `MIN_WEIGHT_CHANGE` is omitted, and a tie takes the heavier edge.
    """
    edges = select_comparable_edges(network)
    if not edges:
        return {}
    changing_edges = {}
    most_increased = max(edges, key=_compute_weight_change)
    if _compute_weight_change(most_increased) >= MIN_WEIGHT_CHANGE:
        changing_edges["grows"] = most_increased
    most_decreased = min(edges, key=_compute_weight_change)
    if _compute_weight_change(most_decreased) <= -MIN_WEIGHT_CHANGE:
        changing_edges["fades"] = most_decreased
    return changing_edges


def select_tracked_edges(network: Network) -> list[Edge]:
    """Return the edges to plot along the book: the heaviest, and those that change most."""
    changing_pairs = {edge.pair for edge in find_changing_edges(network).values()}
    return [
        edge
        for rank, edge in enumerate(network.edges.values())
        if rank < MAX_TRACKED_EDGES or edge.pair in changing_pairs
    ]


def _compute_weight_change(edge: Edge) -> float:
    first_half, second_half = edge.compute_weights_by_part(2)
    return second_half - first_half
