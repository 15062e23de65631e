"""The weighted edges of a co-occurrence network. docs/networks.md evaluates this weighting.

A mention co-occurs with a character if that character has a mention within the window of it.
"""

from dataclasses import dataclass
from itertools import combinations
from numbers import Integral
from typing import NamedTuple

import numpy as np

from novel_topology.characters.cast import Cast
from novel_topology.types import Ints

DEFAULT_WINDOW = 100
DEFAULT_PART_COUNT = 10
# Lower bounds on a weight's denominator, in the whole book and in one part. Without them, a single
# co-occurrence would give two rare characters the maximum weight.
MIN_DENOMINATOR = 50
MIN_PART_DENOMINATOR = 10
_WEIGHT_TOLERANCE = 1e-12


class Edge(NamedTuple):
    """Two characters who co-occur at least once.

    Attributes
    ----------
    first, second : str
        The characters' names, in the order of the cast.
    weight : float
        `cooccurrence_count` / max(`mention_count`, `MIN_DENOMINATOR`), from 0 to 1.
    cooccurrence_count : int
        The mentions of either character that co-occur with the other.
    mention_count : int
        All mentions of the two characters.
    passage_count : int
        The number of runs of co-occurring mentions. A gap of over two windows starts a new run.
    expected_weight : float
        The mean weight if each character's mentions were uniform and independent of the other's.
    max_cooccurrence_rate : float
        The proportion of a character's mentions that co-occur with the other: the larger of two.
    cooccurrences_by_part, mentions_by_part : ndarray of shape (n_parts,)
        `cooccurrence_count` and `mention_count` in each of the book's equal parts.
    """

    first: str
    second: str
    weight: float
    cooccurrence_count: int
    mention_count: int
    passage_count: int
    expected_weight: float
    max_cooccurrence_rate: float
    cooccurrences_by_part: Ints
    mentions_by_part: Ints

    @property
    def pair(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def is_above_chance(self) -> bool:
        return self.weight > self.expected_weight + _WEIGHT_TOLERANCE

    def compute_weights_by_part(self, part_count: int | None = None) -> list[float]:
        """Return the weight in each part. A `part_count` that divides n_parts pools parts."""
        shape = (part_count or len(self.mentions_by_part), -1)
        cooccurrence_counts = self.cooccurrences_by_part.reshape(shape).sum(axis=1)
        mention_counts = self.mentions_by_part.reshape(shape).sum(axis=1)
        weights = cooccurrence_counts / np.maximum(mention_counts, MIN_PART_DENOMINATOR)
        return list(weights.tolist())


@dataclass(frozen=True)
class Network:
    """A cast's co-occurrence network.

    Attributes
    ----------
    cast : Cast
        The nodes.
    edges : dict of frozenset of str to Edge
        By descending weight, and in the order of the cast at equal weights. A pair that never
        co-occurs has no edge.
    """

    cast: Cast
    edges: dict[frozenset[str], Edge]

    def get_edge(self, first: str, second: str) -> Edge | None:
        """Return the edge between two characters, named in either order, or None."""
        return self.edges.get(frozenset((first, second)))

    def get_weight(self, first: str, second: str) -> float:
        """Return the weight of the edge between two characters, or 0 if there is none."""
        edge = self.get_edge(first, second)
        return edge.weight if edge else 0.0


class _Node(NamedTuple):
    """The values of one character that all of its edges use."""

    name: str
    positions: Ints
    coverage: float
    mentions_by_part: Ints


def build_network(
    cast: Cast, *, window: int = DEFAULT_WINDOW, parts: int = DEFAULT_PART_COUNT
) -> Network:
    """Build the co-occurrence network of a cast.

    Parameters
    ----------
    cast : Cast
        Characters with distinct names.
    window : int
        Two mentions co-occur if their positions differ by at most this many words.
    parts : int
        The number of equal parts of the book in which each edge is also counted.

    Returns
    -------
    Network
    """
    _check_positive_integer("window", window)
    _check_positive_integer("parts", parts)
    if len(set(cast.names)) < len(cast):
        raise ValueError(f"cast has the names {cast.names}; expected distinct names.")

    nodes = []
    for character in cast:
        positions = np.sort(character.positions)
        coverage = _compute_coverage(positions, window, cast.length)
        mentions_by_part = _count_by_part(positions, parts, cast.length)
        nodes.append(_Node(character.name, positions, coverage, mentions_by_part))

    edges = []
    for first, second in combinations(nodes, 2):
        if edge := _build_edge(first, second, window, parts, cast.length):
            edges.append(edge)
    edges.sort(key=lambda edge: -edge.weight)
    return Network(cast, {frozenset(edge.pair): edge for edge in edges})


def _build_edge(first: _Node, second: _Node, window: int, parts: int, length: int) -> Edge | None:
    first_cooccurrences = _select_cooccurring(first.positions, second.positions, window)
    if not len(first_cooccurrences):
        return None
    second_cooccurrences = _select_cooccurring(second.positions, first.positions, window)
    cooccurrences = np.sort(np.concatenate([first_cooccurrences, second_cooccurrences]))
    first_count = len(first.positions)
    second_count = len(second.positions)
    denominator = max(first_count + second_count, MIN_DENOMINATOR)
    expected_count = first_count * second.coverage + second_count * first.coverage
    return Edge(
        first.name,
        second.name,
        weight=len(cooccurrences) / denominator,
        cooccurrence_count=len(cooccurrences),
        mention_count=first_count + second_count,
        passage_count=1 + int(np.count_nonzero(np.diff(cooccurrences) > 2 * window)),
        expected_weight=expected_count / denominator,
        max_cooccurrence_rate=max(
            len(first_cooccurrences) / first_count, len(second_cooccurrences) / second_count
        ),
        cooccurrences_by_part=_count_by_part(cooccurrences, parts, length),
        mentions_by_part=first.mentions_by_part + second.mentions_by_part,
    )


def _check_positive_integer(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} is {value!r}; expected an integer of at least 1.")


def _count_by_part(positions: Ints, part_count: int, length: int) -> Ints:
    return np.bincount(positions * part_count // length, minlength=part_count)


def _select_cooccurring(positions: Ints, other_positions: Ints, window: int) -> Ints:
    """Return the `positions` that have one of the sorted `other_positions` within the window."""
    starts = other_positions.searchsorted(positions - window)
    stops = other_positions.searchsorted(positions + window, "right")
    return positions[stops > starts]


def _compute_coverage(positions: Ints, window: int, length: int) -> float:
    """Return the proportion of the book's words within the window of any of the `positions`."""
    words_before = min(positions[0], window)
    words_spanned = 1 + np.minimum(np.diff(positions), 2 * window + 1).sum()
    words_after = min(length - 1 - positions[-1], window)
    return float((words_before + words_spanned + words_after) / length)
