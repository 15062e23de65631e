"""The public functions for a novel's co-occurrence network."""

import networkx as nx
import pandas as pd

from novel_topology.characters.cast import Cast
from novel_topology.corpus.book import Book, find_cast
from novel_topology.topology.networks.edges import (
    DEFAULT_PART_COUNT,
    DEFAULT_WINDOW,
    Network,
    build_network,
)
from novel_topology.topology.networks.persistence import (
    NetworkPersistence,
    compute_network_persistence,
)


def character_network(
    source: Book | Cast, top: int | None = None, *, window: int = DEFAULT_WINDOW
) -> nx.Graph:
    """Build the co-occurrence network of a book's characters.

    Parameters
    ----------
    source : Book or Cast
    top : int, optional
        The number of characters. By default it is 10 for a book, and all characters of a cast.
    window : int
        Two mentions co-occur if their positions differ by at most this many words.

    Returns
    -------
    networkx.Graph
        Each node is a character's name, with the attributes `label` and `mentions`. Two characters
        who never co-occur have no edge. An edge has these attributes:

        - `together`: the mentions of either character that co-occur with the other.
        - `weight`: `together` divided by the mentions of both, or by 50 if they have fewer.
        - `passages`: the runs of co-occurrences, separated by more than two windows.
        - `chance`: the expected weight if mentions were placed at random, to 4 decimals.
    """
    return build_graph(build_network(_resolve_cast(source, top), window=window))


def network_persistence(
    source: Book | Cast, top: int | None = None, *, window: int = DEFAULT_WINDOW
) -> NetworkPersistence:
    """Compute the persistence of `character_network`, adding edges by descending weight.

    Parameters
    ----------
    source : Book or Cast
    top : int, optional
        The number of characters. By default it is 10 for a book, and all characters of a cast.
    window : int
        Two mentions co-occur if their positions differ by at most this many words.

    Returns
    -------
    NetworkPersistence
        The `merges` by descending weight, the `loops` by descending persistence, and the final
        connected `components`. `loops_with_cycle` are the loops that the report calls rings.
    """
    return compute_network_persistence(build_network(_resolve_cast(source, top), window=window))


def ties_along_book(
    source: Book | Cast,
    top: int | None = None,
    *,
    window: int = DEFAULT_WINDOW,
    parts: int = DEFAULT_PART_COUNT,
) -> pd.DataFrame:
    """Compute the weight of each edge of `character_network` in equal parts of the book.

    Parameters
    ----------
    source : Book or Cast
    top : int, optional
        The number of characters. By default it is 10 for a book, and all characters of a cast.
    window : int
        Two mentions co-occur if their positions differ by at most this many words.
    parts : int
        The number of parts.

    Returns
    -------
    DataFrame of shape (n_edges, parts)
        Indexed by the names `first` and `second`, by descending weight in the whole book. The
        columns are numbered from 1. Within a part, a weight's denominator is at least 10.
    """
    edges = build_network(_resolve_cast(source, top), window=window, parts=parts).edges.values()
    index = pd.MultiIndex.from_tuples([edge.pair for edge in edges], names=["first", "second"])
    weights = [edge.compute_weights_by_part() for edge in edges]
    return pd.DataFrame(weights, index=index, columns=range(1, parts + 1), dtype=float)


def build_graph(network: Network) -> nx.Graph:
    """Convert a network to the graph that `character_network` documents."""
    graph = nx.Graph()
    for character in network.cast:
        graph.add_node(character.name, label=character.name, mentions=len(character.positions))
    for edge in network.edges.values():
        graph.add_edge(
            edge.first,
            edge.second,
            weight=edge.weight,
            together=edge.cooccurrence_count,
            passages=edge.passage_count,
            chance=round(edge.expected_weight, 4),
        )
    return graph


def _resolve_cast(source: Book | Cast, top: int | None) -> Cast:
    if isinstance(source, Book):
        return find_cast(source) if top is None else find_cast(source, top)
    if not isinstance(source, Cast):
        raise TypeError(f"source is {source!r:.60}; expected a Book or a Cast.")
    if top is None:
        return source
    if not 0 < top <= source.top:
        raise ValueError(f"top is {top}; expected a value from 1 to the cast's top, {source.top}.")
    return Cast(source.characters[:top], source.length, top)
