"""Rule `plot_series`: the figure of one experiment group."""

from pathlib import Path

from novel_topology.frames import read_frame
from novel_topology.report.experiment_figures import draw_experiment_group


def main(*, table: Path, table1: Path, confidence: float, svg: Path) -> None:
    stem = svg.with_suffix("")
    draw_experiment_group(
        stem.name, read_frame(table), stem, table1=read_frame(table1), confidence=confidence
    )
