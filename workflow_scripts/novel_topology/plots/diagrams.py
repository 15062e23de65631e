"""Persistence diagrams: one novel's, or a grid of them by author as in the paper's Figure 4."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from novel_topology.formatting import truncate_text
from novel_topology.plots.axes import fit_font_size, get_axes_size, get_or_create_axes
from novel_topology.plots.styles import (
    BLACK,
    COLORS,
    GREY,
    LIGHT_GREY,
    assign_markers,
    sort_authors,
)
from novel_topology.plots.validation import check_table
from novel_topology.topology.character_distances import T_ZERO_INDEX
from novel_topology.topology.diagrams import DIMENSION_NAMES, Diagram
from novel_topology.types import Floats

_DIMENSION_MARKERS = ("o", "^", "s")
_MAX_COLUMNS = 6
_MAX_PANELS = 60
# The divisors of `_MAX_COLUMNS`, so that each author's panels are in one row.
_PANELS_PER_AUTHOR_CHOICES = (6, 3, 2)
# A panel's frame is a unit square. These lengths are in the same units.
_COLUMN_SPACING = 1.25
_ROW_SPACING = 1.6
_TITLE_OFFSET = 1.07
_AUTHOR_OFFSET = 1.23
_TOP_LIMIT = 1.4
_MARGIN = 0.05
_FRAME_WITH_DIAGONAL = np.array([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0), (1, 1)])
_MAX_TITLE_LENGTH = 20
_MAX_AUTHOR_LENGTH_PER_PANEL = 18


def plot_diagram(diagram: Diagram | Sequence[ArrayLike], *, ax: Axes | None = None) -> Axes:
    """Draw one persistence diagram. Infinite bars are omitted, as they are in the methods.

    Parameters
    ----------
    diagram : Diagram, or sequence of array-like of shape (n_bars, 2)
        A `Diagram`, which is drawn at t = 0, or the births and deaths of each dimension up to 2.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    points_by_dimension = _validate_diagram(diagram)
    ax = get_or_create_axes(ax, 4, 4)
    for dimension, points in enumerate(points_by_dimension):
        ax.plot(
            *points.T,
            _DIMENSION_MARKERS[dimension],
            color=COLORS[dimension],
            label=DIMENSION_NAMES[dimension].capitalize(),
            clip_on=not len(points),
        )
    max_death = np.concatenate(points_by_dimension).max(initial=0)
    limits = (0, 1.05 * max_death or 1)
    ax.axline((0, 0), slope=1, color=LIGHT_GREY, zorder=0)
    ax.set(xlim=limits, ylim=limits, xlabel="Birth", ylabel="Death", aspect="equal")
    ax.legend(loc="lower right", frameon=False)
    return ax


def plot_diagrams_by_author(bars: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw a grid of diagrams on a shared square-root scale. Dots are merges, triangles loops.

    Each author's first six novels are drawn: three above 10 authors, two above 20, one above 30.

    Parameters
    ----------
    bars : DataFrame
        bars.tsv, with the columns `novel`, `author`, `title`, `dimension`, `birth` and `death`.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    bars, panels_per_author = arrange_bars(bars)
    # The lower left corner of each bar's panel.
    bars = bars.assign(x=_COLUMN_SPACING * bars["column"], y=-_ROW_SPACING * bars["row"])
    column_count = bars["column"].max() + 1
    row_count = bars["row"].max() + 1
    max_death = bars["death"].max() or 1
    ax = get_or_create_axes(ax, 1 + 1.4 * column_count, 0.5 + 1.8 * row_count)
    font_size = fit_font_size(get_axes_size(ax).width / column_count / 10)

    _draw_panel_frames(ax, bars.drop_duplicates("novel"), panels_per_author, font_size)
    styles = assign_markers(bars["author"])
    for (author, dimension), group in bars.groupby(["author", "dimension"]):
        x = group["x"] + np.sqrt(group["birth"] / max_death)
        y = group["y"] + np.sqrt(group["death"] / max_death)
        if dimension == 0:
            ax.plot(x, y, "o", color=styles[author].color, ms=3, mec=BLACK, mew=0)
        else:
            ax.plot(x, y, "^", color=styles[author].color, ms=5, mec=BLACK, mew=0.5)

    _set_panel_ticks(ax, max_death, row_count, column_count)
    ax.tick_params(length=2, pad=1, colors=GREY, labelsize=0.9 * font_size)
    ax.set_xlim(-_MARGIN, column_count * _COLUMN_SPACING - _MARGIN)
    ax.set_ylim((1 - row_count) * _ROW_SPACING - _MARGIN, _TOP_LIMIT)
    ax.set(xlabel="Birth", ylabel="Death", frame_on=False)
    return ax


def arrange_bars(bars: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """Return the bars to draw, with their panel's `row` and `column`, and the panels per author."""
    check_table(bars, "bars", "novel", "author", "title", "dimension", "birth", "death")
    bars = bars.fillna({"author": ""}).astype({"author": str, "title": str})
    if not (bars["birth"].between(0, bars["death"]) & np.isfinite(bars["death"])).all():
        raise ValueError("bars must satisfy 0 <= birth <= death < infinity.")

    authors = sort_authors(bars["author"])
    if authors:
        # Books of unknown author would look like the books of one author.
        bars = bars[bars["author"] != ""]
        fitting_counts = [
            count for count in _PANELS_PER_AUTHOR_CHOICES if count * len(authors) <= _MAX_PANELS
        ]
        max_panels_per_author = max(fitting_counts, default=1)
    else:
        authors = [""]
        max_panels_per_author = _MAX_PANELS

    novels = bars.drop_duplicates("novel").set_index("novel")
    rank_within_author = novels.groupby("author").cumcount()
    panels_per_author = min(max_panels_per_author, int(rank_within_author.max()) + 1)
    panel_indices = panels_per_author * novels["author"].map(authors.index) + rank_within_author
    panel_indices = panel_indices[rank_within_author < panels_per_author]
    authors_per_row = _MAX_COLUMNS // panels_per_author
    column_count = authors_per_row * panels_per_author or _MAX_COLUMNS
    rows, columns = divmod(panel_indices, column_count)
    panels = pd.DataFrame({"row": rows, "column": columns})
    return bars.join(panels, on="novel", how="inner"), panels_per_author


def _validate_diagram(diagram: Diagram | Sequence[ArrayLike]) -> list[Floats]:
    """Return the finite bars of each dimension."""
    by_dimension = diagram.points[T_ZERO_INDEX] if isinstance(diagram, Diagram) else diagram
    arrays = [np.asarray(points, dtype=float) for points in by_dimension]
    has_wrong_shape = any(points.size and points.shape[1:] != (2,) for points in arrays)
    if has_wrong_shape or not 1 <= len(arrays) <= len(DIMENSION_NAMES):
        raise ValueError(
            f"diagram has arrays of the shapes {[points.shape for points in arrays]}; expected "
            "one of shape (n_bars, 2) for each of 1 to 3 dimensions."
        )
    arrays = [points.reshape(-1, 2) for points in arrays]
    if not all((points[:, 0] <= points[:, 1]).all() for points in arrays):
        raise ValueError("Each birth in diagram must be a number no greater than its death.")
    return [points[np.isfinite(points[:, 1])] for points in arrays]


def _draw_panel_frames(
    ax: Axes, novels: pd.DataFrame, panels_per_author: int, font_size: float
) -> None:
    """Draw each novel's frame and title, and the author's name above the author's first panel."""
    frames = [_FRAME_WITH_DIAGONAL + corner for corner in novels[["x", "y"]].to_numpy()]
    ax.add_collection(LineCollection(frames, colors=LIGHT_GREY, lw=0.6, zorder=1), autolim=False)
    for novel in novels.itertuples():
        title = truncate_text(novel.title, _MAX_TITLE_LENGTH)
        ax.text(novel.x, novel.y + _TITLE_OFFSET, title, size=font_size, parse_math=False)
        if novel.column % panels_per_author == 0:
            author = truncate_text(novel.author, _MAX_AUTHOR_LENGTH_PER_PANEL * panels_per_author)
            y = novel.y + _AUTHOR_OFFSET
            ax.text(novel.x, y, author, size=font_size, weight="bold", parse_math=False)


def _set_panel_ticks(ax: Axes, max_death: float, row_count: int, column_count: int) -> None:
    """Give each panel ticks at 0 and at two round values, spread over the square-root scale."""
    round_values = np.asarray(LogLocator(subs=(1, 2, 5)).tick_values(max_death / 100, max_death))
    upper_tick = round_values[round_values <= max_death].max()
    middle_tick = round_values[round_values <= upper_tick / 4].max()
    ticks = np.array([0, middle_tick, upper_tick])
    labels = [f"{tick:g}" for tick in ticks]
    for axis, panel_count, spacing in (
        (ax.xaxis, column_count, _COLUMN_SPACING),
        (ax.yaxis, row_count, -_ROW_SPACING),
    ):
        positions = np.add.outer(spacing * np.arange(panel_count), np.sqrt(ticks / max_death))
        axis.set_ticks(positions.ravel(), labels * panel_count)
