"""Each figure of the report: its size, its explanatory note, and the table of its data.

Sizes are in inches. `group_noun` is the word for one class: "author" or "group".
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.spatial.distance import pdist, squareform

from novel_topology import plots
from novel_topology.formatting import format_confidence, format_count, format_percent
from novel_topology.plots import dendrogram, diagrams, heatmaps, intervals, maps
from novel_topology.plots.styles import sample_stratified
from novel_topology.report.canvas import create_axes, create_axes_row
from novel_topology.report.results import Results, ScoredMethodResult, get_unit_noun

INTERVAL_PLOT_WIDTH = 3
INTERVAL_ROW_HEIGHT = 0.28
_DIAGRAM_WIDTH = 1.15
_DIAGRAM_HEIGHT = 1.47
# With more authors, a heatmap's cells have no room for a number.
_MAX_ANNOTATED_AUTHORS = 15
_ANNOTATED_CELL_SIZE = (0.44, 0.3)
_PLAIN_CELL_SIZE = (0.15, 0.15)
_MIN_HEATMAP_HEIGHT = 1.5
# A colorbar takes its space from the axes, which are therefore wider by this factor.
_COLORBAR_FACTOR = 1.1
_DENDROGRAM_WIDTH = 2.6
_LEAF_HEIGHT = 0.125
_MIN_DENDROGRAM_HEIGHT = 1.2
_MATRIX_SIZE_PER_AUTHOR = 0.17
_MIN_MATRIX_SIZE = 4
_COMPARISON_COLUMNS = [
    "method",
    *("pairwise", "pairwise_low", "pairwise_high"),
    *("balanced", "balanced_low", "balanced_high"),
    "chance",
]


class Drawing(NamedTuple):
    """A figure that has not been saved yet."""

    ax: Axes
    note: str
    table: pd.DataFrame


def format_interval_note(scores: pd.DataFrame, confidence: float) -> str:
    """Return the sentence that states the level and the sampling unit of the intervals."""
    level = format_confidence(confidence)
    return f"Lines are {level} intervals, with the {get_unit_noun(scores)} as the unit."


def plot_both_measures(plot: Callable[..., Axes], scores: pd.DataFrame, row_count: int) -> Axes:
    """Plot the pairwise accuracy, and with over two classes the balanced accuracy beside it."""
    height = INTERVAL_ROW_HEIGHT * row_count
    if scores["authors"].max() <= 2:
        return plot(scores, ax=create_axes(INTERVAL_PLOT_WIDTH, height))
    pairwise_ax, balanced_ax = create_axes_row([2, 2], height, gap=0.7)
    plot(scores, measure="balanced", ax=balanced_ax).set_yticks([])
    return plot(scores, ax=pairwise_ax)


def draw_placeholder() -> Drawing:
    """Draw an empty figure that says why it is empty."""
    ax = create_axes(3, 0.1)
    ax.set_axis_off()
    note = "There are too few usable books to draw this."
    return Drawing(ax, note, pd.DataFrame(columns=["novel"]))


def draw_comparison(results: Results) -> Drawing:
    """Draw every method's accuracy with its interval."""
    scores = results.comparison
    ax = plot_both_measures(plots.plot_comparison, scores, len(scores))
    note = format_interval_note(scores, results.confidence)
    note += f" Every {results.group_noun} counts equally."
    rows = intervals.select_comparison_rows(scores)
    return Drawing(ax, note, rows.assign(method=rows["label"])[_COMPARISON_COLUMNS])


def draw_diagrams(bars: pd.DataFrame, group_noun: str) -> Drawing:
    """Draw a grid of the paper's persistence diagrams, by author."""
    arranged, novels_per_author = diagrams.arrange_bars(bars)
    width = _DIAGRAM_WIDTH * (arranged["column"].max() + 1)
    height = _DIAGRAM_HEIGHT * (arranged["row"].max() + 1)
    ax = plots.plot_diagrams_by_author(bars, ax=create_axes(width, height))
    opening = f"Each {group_noun} has up to" if any(bars["author"]) else "These are"
    note = (
        "Both axes have a square-root scale, and t = 0. Dots are merges and triangles are loops. "
        f"{opening} {format_count(novels_per_author, 'novel')}, in order of title."
    )
    return Drawing(ax, note, arranged[["novel", "author", "title", "dimension", "birth", "death"]])


def draw_author_pairs(results: Results, method: ScoredMethodResult) -> Drawing:
    """Draw the accuracy of each author pair, beside the paper's Table 1 if that applies."""
    author_count = len(method.confusion)
    width, height = _compute_heatmap_size(author_count, row_count=author_count + 1)
    table = method.pairs[["author_a", "author_b", "accuracy", "low", "high"]]
    if results.table1 is None:
        ax = plots.plot_author_pairs(method.pairs, ax=create_axes(_COLORBAR_FACTOR * width, height))
    else:
        ax, table1_ax = create_axes_row([width, _COLORBAR_FACTOR * width], height, gap=0.2)
        plots.plot_author_pairs(method.pairs, colorbar=False, ax=ax)
        ax.set_title("This run")
        plots.plot_author_pairs(results.table1, ax=table1_ax)
        table1_ax.set(title="Printed in 2018 (code with known errors)", yticks=[])
        published = heatmaps.build_pair_matrix(results.table1).stack().rename("printed")
        table = table.join(published, on=["author_a", "author_b"])
    noun = results.group_noun
    note = (
        f"Percent right between two {noun}s; the mean is {format_percent(method.pairwise.value)}. "
        "Novels are counted in brackets."
    )
    table = table.rename(columns={"author_a": f"{noun}_a", "author_b": f"{noun}_b"})
    return Drawing(ax, note, table)


def draw_confusion(confusion: pd.DataFrame, group_noun: str) -> Drawing:
    """Draw the confusion matrix among all authors."""
    width, height = _compute_heatmap_size(len(confusion), row_count=len(confusion))
    ax = plots.plot_confusion(confusion, ax=create_axes(_COLORBAR_FACTOR * width, height))
    ax.set_ylabel(f"True {group_noun}")
    note = (
        f"Each row shows the percentage of one {group_noun}'s novels that was given to each "
        f"{group_noun}."
    )
    return Drawing(ax, note, confusion.rename_axis(group_noun))


def draw_map(distances: pd.DataFrame, novels: pd.DataFrame) -> Drawing:
    """Draw the multidimensional scaling of the novels, with a note on its distortion."""
    points = maps.compute_map_points(distances, novels)
    ax = maps.draw_map(points, create_axes(*maps.compute_map_size(points)))
    note = "Multidimensional scaling: novels that are alike lie close. The axes have no meaning."
    original_distances = squareform(distances.loc[points["novel"], points["novel"]], checks=False)
    embedded_distances = pdist(points[["x", "y"]])
    if original_distances.std() and embedded_distances.std():
        correlation = np.corrcoef(original_distances, embedded_distances)[0, 1]
        note += f" Distances here correlate with the method's own at r = {correlation:.2f}."
    if maps.needs_panels(points):
        note += " Every panel is the same map."
    return Drawing(ax, note, points)


def draw_dendrogram(distances: pd.DataFrame, novels: pd.DataFrame, group_noun: str) -> Drawing:
    """Draw the average-linkage tree of the novels."""
    leaf_count = min(len(novels), dendrogram.MAX_LEAVES)
    height = max(_LEAF_HEIGHT * leaf_count, _MIN_DENDROGRAM_HEIGHT)
    ax = plots.plot_dendrogram(distances, novels, ax=create_axes(_DENDROGRAM_WIDTH, height))
    note = f"Average linkage. A branch in colour has the novels of one {group_noun} only."
    if leaf_count < len(novels):
        note += f" The {len(novels):,} books are gathered into {leaf_count} branches."
    return Drawing(ax, note, dendrogram.build_tree_table(distances, novels))


def draw_distance_matrix(distances: pd.DataFrame, novels: pd.DataFrame, group_noun: str) -> Drawing:
    """Draw the distances between the novels, or between a stratified sample of a large corpus."""
    size = max(_MIN_MATRIX_SIZE, _MATRIX_SIZE_PER_AUTHOR * novels["author"].nunique())
    ax = plots.plot_distances(distances, novels, ax=create_axes(_COLORBAR_FACTOR * size, size))
    sampled_ids = list(sample_stratified(novels)["novel"])
    note = "Each novel has a row and a column. Light squares are novels that are alike."
    if len(sampled_ids) < len(novels):
        note += (
            f" These are {len(sampled_ids)} of {len(novels):,} books, "
            f"shared among the {group_noun}s."
        )
    table = distances.loc[sampled_ids, sampled_ids].map(lambda distance: float(f"{distance:.4g}"))
    return Drawing(ax, note, table)


def _compute_heatmap_size(author_count: int, *, row_count: int) -> tuple[float, float]:
    is_annotated = author_count <= _MAX_ANNOTATED_AUTHORS
    cell_width, cell_height = _ANNOTATED_CELL_SIZE if is_annotated else _PLAIN_CELL_SIZE
    scale = max(1, _MIN_HEATMAP_HEIGHT / (cell_height * row_count))
    return scale * cell_width * author_count, scale * cell_height * row_count
