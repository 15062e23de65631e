"""The control for `rhythm`: each character's number of mentions, without their positions."""

from collections.abc import Sequence

import numpy as np

from novel_topology.types import Floats, Ints


def signature(cast: Sequence[Ints], length: int, *, with_length: bool = False) -> Floats:
    """Return log(1 + count) for each character. `with_length` appends the same for `length`."""
    counts = [len(positions) for positions in cast]
    if with_length:
        counts.append(length)
    return np.log1p(counts)


def columns(top: int, *, with_length: bool = False) -> list[str]:
    """Name each feature by its character's rank."""
    names = [f"mentions_of_character_{rank}" for rank in range(1, top + 1)]
    if with_length:
        names.append("words")
    return names
