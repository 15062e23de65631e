"""Eq. 1 to 3: the distance between two characters, from the positions of their mentions."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from novel_topology.characters.cast import Cast
from novel_topology.io.tables import read_rows, write_table
from novel_topology.topology import errors2018
from novel_topology.types import Floats, Ints

# The labels of t = -epsilon, 0 and +epsilon in files and in `Diagram.bars`.
T_LABELS = ("minus", "zero", "plus")
T_ZERO_INDEX = T_LABELS.index("zero")
_KEY_COLUMNS = ("t", "character")


def match_positions(shorter: Sequence[int], longer: Sequence[int]) -> Ints:
    """Eq. 1 and 2: match each position of I, in order, to the nearest unmatched position of J.

    `shorter` is I and `longer` is J, both sorted. A tie takes the earlier position.
    """
    unmatched = list(longer)
    matched = []
    for position in shorter:
        index = bisect_left(unmatched, position)
        if index == len(unmatched) or (
            index > 0 and position - unmatched[index - 1] <= unmatched[index] - position
        ):
            index -= 1
        matched.append(unmatched.pop(index))
    return np.array(matched)


def compute_character_distance(first: Floats, second: Floats, t: Floats, *, order: float) -> Floats:
    """Eq. 3: the Wasserstein distance between two position lists raised to 1 + t, for each t.

    `first` and `second` have equally many positions in [0, 1], which are paired in sorted order.
    """
    exponents = 1 + t[:, None]
    differences = np.abs(np.sort(first) ** exponents - np.sort(second) ** exponents)
    distances: Floats = np.mean(differences**order, axis=1) ** (1 / order)
    return distances


def compute_cast_distances(
    cast: Cast, *, epsilon: float, order: float, errors: Collection[str] = ()
) -> Floats:
    """`cast_distances` without the validation of its arguments."""
    match = errors2018.match_with_replacement if "reused_matches" in errors else match_positions
    length = errors2018.get_last_cast_position(cast) if "cast_length" in errors else cast.length
    t = np.array([-epsilon, 0, epsilon])
    distances = np.zeros((len(t), len(cast), len(cast)))
    # I is the character of lower rank: it has fewer mentions, or as many and a later name.
    for j, i in combinations(range(len(cast)), 2):
        positions = cast[i].positions
        matched = match(positions, cast[j].positions)
        distances[:, i, j] = distances[:, j, i] = compute_character_distance(
            np.array(positions) / length, matched / length, t, order=order
        )
    return distances


def write_character_distances(path: str | Path, names: Sequence[str], distances: Floats) -> None:
    """Write the matrices of all three t as one table, with a row for each t and character."""
    rows = (
        [t_label, name, *row]
        for t_label, matrix in zip(T_LABELS, distances.tolist(), strict=True)
        for name, row in zip(names, matrix, strict=True)
    )
    write_table(path, [*_KEY_COLUMNS, *names], rows)


def read_character_distances(path: str | Path) -> Floats:
    """Read that table as an array of shape (3, n_characters, n_characters)."""
    header, *rows = read_rows(path)
    character_count = len(header) - len(_KEY_COLUMNS)
    values = np.array([row[len(_KEY_COLUMNS) :] for row in rows], dtype=float)
    return values.reshape(len(T_LABELS), character_count, character_count)
