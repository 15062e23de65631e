"""Rule `draw_figures`: each figure as SVG and PNG, with its table."""

from pathlib import Path

from novel_topology.frames import read_frame
from novel_topology.report.figures import draw_figures
from novel_topology.report.loading import read_results


def main(
    *,
    results: dict[str, str | list[str]],
    bars: Path | None = None,
    confidence: float,
    threads: int,
    svg: list[Path],
) -> None:
    draw_figures(
        read_results(results, confidence=confidence),
        read_frame(bars) if bars else None,
        output_directory=svg[0].parent,
        required_names=[path.stem for path in svg],
        workers=threads,
    )
