"""Known errors of the authors' 2018 code, reproduced on purpose for the method `r2018`.

A function here runs only if a method lists its error. docs/method.md measures the effect of each.
The fifth error, `ascii_case`, is an option of `rank_characters`.
"""

from collections.abc import Sequence

import numpy as np

from novel_topology.characters.cast import Cast
from novel_topology.types import Floats, Ints


def match_with_replacement(shorter: Sequence[int], longer: Sequence[int]) -> Ints:
    """Error `reused_matches`: Eq. 2 takes the nearest position, even if it is already matched."""
    candidates = np.asarray(longer)
    midpoints = (candidates[:-1] + candidates[1:]) / 2
    return candidates[np.searchsorted(midpoints, shorter)]


def get_last_cast_position(cast: Cast) -> int:
    """Error `cast_length`: the novel's length is taken to be the cast's last position."""
    return max((character.positions[-1] for character in cast), default=0)


def replace_empty_diagram(loops: Floats) -> Floats:
    """Error `empty_loop`: R's TDA package reads a diagram without loops as the point (1, 0)."""
    return loops if len(loops) else np.array([[1.0, 0.0]])


def sum_with_wrong_minus_term(diagram_distances: Floats) -> Floats:
    """Error `minus_term`: Eq. 4's term for -epsilon is twice the loop distance at +epsilon.

    `diagram_distances` has shape (3, n_dimensions, n_pairs), and the result (3, n_pairs).
    """
    terms: Floats = diagram_distances.sum(axis=1)
    # The slice is empty, and its sum 0, if dimension 1 was not computed.
    terms[0] = 2 * diagram_distances[2, 1:2].sum(axis=0)
    return terms
