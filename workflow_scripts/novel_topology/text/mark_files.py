"""Store marks sparsely, since most words have none and the shipped archives must stay small."""

from pathlib import Path

import numpy as np

from novel_topology.text.marks import Mark, Marks, find_marked_positions


def write_marks(path: str | Path, marks: Marks) -> None:
    """Write three arrays: the distinct values, each stored word's code, and the position deltas.

    The stored words are the last one and those with any flag other than `Mark.SPEECH`.
    """
    last_position = np.arange(len(marks))[-1:]
    positions = np.union1d(find_marked_positions(marks, ~Mark.SPEECH), last_position)
    values, codes = np.unique(marks[positions], return_inverse=True)
    deltas = np.diff(positions, prepend=-1)
    with Path(path).open("wb") as stream:
        for array in values, codes, deltas:
            np.save(stream, array.astype(np.min_scalar_type(array.max(initial=0))))


def read_marks(path: str | Path) -> Marks:
    """Read a file that `write_marks` wrote."""
    with Path(path).open("rb") as stream:
        values = np.load(stream).astype(int)
        codes = np.load(stream).astype(int)
        deltas = np.load(stream).astype(int)
    # `Mark.SPEECH` changes only after the last word of a paragraph, which is always stored.
    marks = np.repeat(values[codes] & Mark.SPEECH.value, deltas)
    marks[np.cumsum(deltas) - 1] = values[codes]
    return marks.astype(np.uint16)
