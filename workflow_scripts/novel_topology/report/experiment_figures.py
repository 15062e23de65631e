"""Write the figure of an experiment group: the replication, the ablation or the grid."""

from pathlib import Path

import pandas as pd

from novel_topology import plots
from novel_topology.plots import intervals
from novel_topology.report.canvas import create_axes, save_figure, use_report_style
from novel_topology.report.drawings import (
    INTERVAL_PLOT_WIDTH,
    INTERVAL_ROW_HEIGHT,
    format_interval_note,
    plot_both_measures,
)


@use_report_style()
def draw_experiment_group(
    name: str, scores: pd.DataFrame, stem: Path, *, table1: pd.DataFrame | None, confidence: float
) -> None:
    """Write <stem>.svg and <stem>.png.

    Parameters
    ----------
    name : {"ladder", "ablation", "grid"}
    scores : DataFrame
        The group's table, with a row for each experiment.
    stem : Path
    table1 : DataFrame or None
        The paper's Table 1, whose mean is the first row of "ladder".
    confidence : float
        The level of the intervals in `scores`, between 0 and 1.
    """
    height = INTERVAL_ROW_HEIGHT * len(scores)
    if name == "ladder":
        ax = create_axes(INTERVAL_PLOT_WIDTH, height + INTERVAL_ROW_HEIGHT)
        plots.plot_ladder(scores, table1, ax=ax)
        title = "From the 2018 code to the paper's equations"
        note = "Each row adds to the one above. On the right is the change from it, in points."
    elif name == "ablation":
        ax = plots.plot_ablation(scores, ax=create_axes(INTERVAL_PLOT_WIDTH, height))
        title = "What each part is worth"
        note = "On the right is the paired change in points, against a row with a square."
    else:
        ax = plot_both_measures(plots.plot_grid, scores, len(intervals.select_grid_rows(scores)))
        title = "Accuracy over a grid of settings"
        note = "A setting that changes none of a method's scores is left out of its rows."
    save_figure(ax, stem, title, f"{note} {format_interval_note(scores, confidence)}")
