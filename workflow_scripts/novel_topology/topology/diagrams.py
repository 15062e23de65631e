"""Rips persistence diagrams of a cast, and their file format."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from novel_topology.io.tables import read_rows, write_table
from novel_topology.topology.character_distances import T_LABELS, T_ZERO_INDEX
from novel_topology.types import Floats

# The name of the homology classes in dimensions 0, 1 and 2.
DIMENSION_NAMES = ("merges", "loops", "voids")


@dataclass(frozen=True, repr=False, eq=False)
class Diagram:
    """A cast's persistence diagrams, for each t of Eq. 3 and each homology dimension.

    Attributes
    ----------
    points : list of list of ndarray of shape (n_bars, 2)
        `points[t_index][dimension]` has one row of birth and death for each finite bar, sorted by
        death and then by birth. The indices 0, 1 and 2 are t = -epsilon, 0 and +epsilon.
    """

    points: list[list[Floats]]

    @property
    def dimension_count(self) -> int:
        """The number of homology dimensions, which is `max_dimension` + 1."""
        return len(self.points[0])

    def bars(self, dimension: int = 0, t: str = "zero") -> Floats:
        """Return one diagram in the format that GUDHI takes.

        Parameters
        ----------
        dimension : int
            The homology dimension.
        t : {"minus", "zero", "plus"}
            Selects t = -epsilon, 0 or +epsilon.

        Returns
        -------
        ndarray of shape (n_bars, 2)
            The birth and death of each bar.
        """
        if t not in T_LABELS or dimension not in range(self.dimension_count):
            raise ValueError(
                f"dimension is {dimension!r} and t is {t!r}; expected an integer from 0 to "
                f"{self.dimension_count - 1} and one of {', '.join(T_LABELS)}."
            )
        return self.points[T_LABELS.index(t)][dimension]

    def __repr__(self) -> str:
        lines = ["A persistence diagram, at t = 0:"]
        for name, bars in zip(DIMENSION_NAMES, self.points[T_ZERO_INDEX], strict=False):
            line = f"  {name}: {len(bars)}"
            if len(bars):
                line += f", the longest lasting {np.diff(bars).max():.3g}"
            lines.append(line)
        return "\n".join(lines)


def compute_persistence(distances: Floats, *, max_dimension: int) -> Diagram:
    """`persistence` without the validation of its arguments."""
    return Diagram(
        [compute_rips_diagrams(matrix, max_dimension=max_dimension) for matrix in distances]
    )


def compute_rips_diagrams(distances: Floats, *, max_dimension: int) -> list[Floats]:
    """Return one sorted diagram per dimension, without the infinite bar that every novel has."""
    from gudhi import RipsComplex

    # GUDHI accepts NaN and asymmetric matrices silently.
    if not np.isfinite(distances).all() or not np.array_equal(distances, distances.T):
        raise ValueError("distances must be a finite, symmetric matrix.")
    simplex_tree = RipsComplex(distance_matrix=distances).create_simplex_tree(max_dimension + 1)
    simplex_tree.compute_persistence()
    diagrams = []
    for dimension in range(max_dimension + 1):
        points = np.reshape(simplex_tree.persistence_intervals_in_dimension(dimension), (-1, 2))
        points = points[np.isfinite(points[:, 1])]
        diagrams.append(points[np.lexsort(points.T)])
    return diagrams


def write_diagram(path: str | Path, diagram: Diagram) -> None:
    """Write a table with one row for each bar."""
    rows = (
        [t_label, dimension, birth, death]
        for t_label, points_by_dimension in zip(T_LABELS, diagram.points, strict=True)
        for dimension, points in enumerate(points_by_dimension)
        for birth, death in points.tolist()
    )
    write_table(path, ["t", "dimension", "birth", "death"], rows)


def read_diagram(path: str | Path, *, max_dimension: int) -> Diagram:
    """Read that table. It needs `max_dimension`, since an empty dimension has no rows."""
    rows_by_t: dict[str, list[list[tuple[str, str]]]] = {
        t_label: [[] for _ in range(max_dimension + 1)] for t_label in T_LABELS
    }
    for t_label, dimension, birth, death in read_rows(path)[1:]:
        rows_by_t[t_label][int(dimension)].append((birth, death))
    points = [
        [np.array(rows, dtype=float).reshape(-1, 2) for rows in rows_by_dimension]
        for rows_by_dimension in rows_by_t.values()
    ]
    return Diagram(points)
