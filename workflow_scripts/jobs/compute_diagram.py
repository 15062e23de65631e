"""Rule `diagrams`: the persistence diagrams of one novel."""

from pathlib import Path

from novel_topology.topology.character_distances import read_character_distances
from novel_topology.topology.diagrams import compute_persistence, write_diagram


def main(*, distances: Path, max_dimension: int, diagram: Path) -> None:
    matrices = read_character_distances(distances)
    write_diagram(diagram, compute_persistence(matrices, max_dimension=max_dimension))
