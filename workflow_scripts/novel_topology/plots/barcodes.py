"""The barcode of a cast's distance matrix, with each bar labelled by its characters' names."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from novel_topology.characters.cast import Character
from novel_topology.formatting import format_list
from novel_topology.topology.components import IndexPair
from novel_topology.topology.generators import Loop, Merge, find_loops, find_merges, trace_cycles
from novel_topology.types import Floats

_MAX_LISTED_NAMES = 4


class Bar(NamedTuple):
    """A labelled bar. The fields are columns of bars.tsv."""

    name: str
    """A number for a merge, in order of death, or a letter for a loop, in order of persistence."""
    dimension: int
    birth: float
    death: float
    characters: str
    """The two components of a merge, or the cycle of a loop."""
    cause: str
    """The edges that create and kill the bar."""


def get_bar_letter(index: int) -> str:
    """Return A to Z for 0 to 25, then AA, BB and so on."""
    repeat_count, letter_index = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[letter_index] * (1 + repeat_count)


class Barcode:
    """The Rips barcode of a cast.

    Parameters
    ----------
    cast : sequence of Character
    distances : ndarray of shape (n_characters, n_characters)
        In the report, those of Eq. 3 at t = 0.
    with_loops : bool
        Whether to compute dimension 1.

    Attributes
    ----------
    names : list of str
    merges : list of Merge
    loops : list of Loop
    bars : list of Bar
        The merges and then the loops.
    """

    def __init__(self, cast: Sequence[Character], distances: Floats, *, with_loops: bool) -> None:
        self.cast = cast
        self.distances = distances
        self.with_loops = with_loops
        self.names = [character.name for character in cast]
        self.merges = find_merges(distances)
        self.loops = find_loops(distances) if with_loops else []
        self.bars = [self._label_merge(index, merge) for index, merge in enumerate(self.merges)]
        self.bars += [self._label_loop(index, loop) for index, loop in enumerate(self.loops)]

    def _label_merge(self, index: int, merge: Merge) -> Bar:
        first, second = merge.components
        first_names = format_list(self._get_names(first), _MAX_LISTED_NAMES)
        second_names = format_list(self._get_names(second), _MAX_LISTED_NAMES)
        verb = "joins" if len(second) == 1 else "join"
        # Between two single characters, the edge would repeat their names.
        cause = f"closest: {self._format_edge(merge.edge)}" if len(first + second) > 2 else ""
        characters = f"{second_names} {verb} {first_names}"
        return Bar(str(index + 1), 0, 0.0, merge.death, characters, cause)

    def _label_loop(self, index: int, loop: Loop) -> Bar:
        walks = [" → ".join(self._get_names(walk)) for walk in trace_cycles(loop.edges)]
        closed_by = self._format_edge(loop.closed_by)
        filled_by = self._format_edge(loop.filled_by)
        cause = f"closed by {closed_by}; filled by {filled_by}"
        return Bar(get_bar_letter(index), 1, loop.birth, loop.death, "; ".join(walks), cause)

    def _format_edge(self, edge: IndexPair) -> str:
        return " – ".join(self._get_names(edge))

    def _get_names(self, indices: Iterable[int]) -> list[str]:
        return [self.names[index] for index in indices]
