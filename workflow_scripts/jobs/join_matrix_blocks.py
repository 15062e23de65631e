"""Rule `matrix`: assemble the distance matrix."""

from pathlib import Path

import numpy as np

from novel_topology.topology.novel_distances import join_blocks


def main(*, blocks: list[Path], novel_count: int, block_size: int, matrix: Path) -> None:
    np.save(matrix, join_blocks(map(np.load, blocks), novel_count, block_size))
