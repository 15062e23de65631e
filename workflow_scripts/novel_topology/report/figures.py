"""Write the figures of a run, each as SVG and PNG with a TSV file of its data."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

from novel_topology.frames import write_frame
from novel_topology.methods import get_method_label
from novel_topology.plots.styles import replace_author_with_group
from novel_topology.report import drawings
from novel_topology.report.canvas import save_figure, use_report_style
from novel_topology.report.contents import FIGURES
from novel_topology.report.drawings import Drawing
from novel_topology.report.results import MethodResult, Results, ScoredMethodResult

# In the tables of these figures, the plot functions put the group in the column `author`.
_FIGURES_WITH_AUTHOR_COLUMN = ("diagrams", "map", "dendrogram")


def draw_figures(
    results: Results,
    bars: pd.DataFrame | None,
    output_directory: Path,
    required_names: Iterable[str] = (),
    *,
    workers: int = 1,
) -> None:
    """Write the files of every figure that the results support.

    Parameters
    ----------
    results : Results
    bars : DataFrame or None
        The table from `summarize_casts`, if any method uses a cast.
    output_directory : Path
    required_names : iterable of str
        Names from `list_figure_names`. Those that cannot be drawn get a placeholder, so that an
        earlier run's file is not mistaken for this run's.
    workers : int
        The number of processes, on Linux. It does not affect the files.
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    write_batch = partial(_write_figure_batch, results, bars, output_directory)
    batches = [*results.displayed_methods, None]
    # Only a forked process avoids repeating the imports, and forking is safe only on Linux.
    if workers > 1 and sys.platform == "linux":
        with ProcessPoolExecutor(workers, get_context("fork")) as pool:
            written_names = list(pool.map(write_batch, batches))
    else:
        written_names = list(map(write_batch, batches))
    with use_report_style():
        for name in sorted(set(required_names).difference(*written_names)):
            method_name, _, figure_type = name.rpartition("_")
            _write_figure(output_directory, method_name, figure_type, drawings.draw_placeholder())


@use_report_style()
def _write_figure_batch(
    results: Results, bars: pd.DataFrame | None, directory: Path, method: MethodResult | None
) -> list[str]:
    """Write one method's figures, or those of the whole run for None, and return their names."""
    novels = results.novels_with_references.set_index("novel")
    method_name = method.name if method else ""
    figures = _draw_method_figures(results, method) if method else _draw_run_figures(results, bars)
    names = []
    for figure_type, drawing in figures:
        if figure_type in _FIGURES_WITH_AUTHOR_COLUMN:
            for column in ("author", results.group_noun):
                drawing.table[column] = drawing.table["novel"].map(novels[column])
        names.append(_write_figure(directory, method_name, figure_type, drawing))
    return names


def _write_figure(directory: Path, method_name: str, figure_type: str, drawing: Drawing) -> str:
    """Write a figure's three files, and return their stem."""
    name = figure_type
    title = FIGURES[figure_type]
    table = drawing.table
    if method_name:
        label = get_method_label(method_name)
        name = f"{method_name}_{figure_type}"
        title = f"{title}: {label}"
        # `assign` would overwrite the column of a novel or an author that is named "method".
        table = pd.concat([table, pd.Series(label, table.index, name="method")], axis=1)
    save_figure(drawing.ax, directory / name, title, drawing.note)
    write_frame(directory / f"{name}.tsv", table)
    return name


def _draw_run_figures(results: Results, bars: pd.DataFrame | None) -> Iterator[tuple[str, Drawing]]:
    if results.scored_methods:
        yield "comparison", drawings.draw_comparison(results)
    if bars is not None and len(bars):
        groups = bars["novel"].map(results.novels.set_index("novel")["group"])
        yield "diagrams", drawings.draw_diagrams(bars.assign(author=groups), results.group_noun)


def _draw_method_figures(results: Results, method: MethodResult) -> Iterator[tuple[str, Drawing]]:
    noun = results.group_noun
    if isinstance(method, ScoredMethodResult):
        yield "pairs", drawings.draw_author_pairs(results, method)
        yield "confusion", drawings.draw_confusion(method.confusion, noun)
    distances = method.read_distances()
    novels = replace_author_with_group(method.novels)
    if results.reference_novels:
        # A book without an author is drawn as a labelled star, which highlights the user's books.
        novels.loc[novels["novel"].isin(results.novels["novel"]), "author"] = ""
    yield "map", drawings.draw_map(distances, novels)
    yield "dendrogram", drawings.draw_dendrogram(distances, novels, noun)
    yield "distances", drawings.draw_distance_matrix(distances, novels, noun)
