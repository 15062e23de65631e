"""Rule `sum_robustness`: the perturbation tests of all methods in two tables."""

from pathlib import Path

from novel_topology.evaluation.robustness import summarize_perturbations
from novel_topology.frames import read_frame, write_frame


def main(*, shifts: list[Path], methods: list[str], length: Path, translation: Path) -> None:
    paths = zip(methods, shifts, strict=True)
    tables = {name: read_frame(path) for name, path in paths if path.stat().st_size}
    length_table, translation_table = summarize_perturbations(tables)
    write_frame(length, length_table)
    write_frame(translation, translation_table)
