"""Rule `matrix_block`: Eq. 4 for one block of the distance matrix."""

from pathlib import Path

import numpy as np

from novel_topology.topology.diagrams import read_diagram
from novel_topology.topology.novel_distances import compute_distance_matrix
from novel_topology.topology.params import DistanceMatrixParams


def main(
    *, rows: list[Path], columns: list[Path], params: DistanceMatrixParams, block: Path
) -> None:
    """`columns` is empty for a block on the diagonal."""
    max_dimension = params.diagrams.max_dimension
    row_diagrams = [read_diagram(path, max_dimension=max_dimension) for path in rows]
    column_diagrams = [read_diagram(path, max_dimension=max_dimension) for path in columns]
    matrix = compute_distance_matrix(
        row_diagrams, column_diagrams or None, order=params.order, errors=params.errors
    )
    np.save(block, matrix)
