"""Rule `beside_printed`: the replicated accuracies beside those of the paper."""

from pathlib import Path

from novel_topology.evaluation.comparison import compare_with_table1
from novel_topology.frames import read_frame, write_frame


def main(*, accuracy: Path, table1: Path, comparison: Path) -> None:
    write_frame(comparison, compare_with_table1(read_frame(accuracy), read_frame(table1)))
