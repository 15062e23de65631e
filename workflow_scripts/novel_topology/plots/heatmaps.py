"""Heatmaps of pairwise accuracies, confusion matrices and distance matrices."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap

from novel_topology.evaluation.pairwise import build_symmetric_matrix
from novel_topology.formatting import format_percent, truncate_text
from novel_topology.plots.axes import (
    MAX_NAME_LENGTH,
    fit_font_size,
    get_axes_size,
    get_or_create_axes,
    set_category_ticks,
)
from novel_topology.plots.styles import BLACK, GREY, assign_markers, sample_stratified, sort_authors
from novel_topology.plots.validation import check_table, select_distances, validate_novels
from novel_topology.types import Floats

# Up to this many books of unknown author are labelled with their titles.
_MAX_TITLE_LABELS = 40
# The color scale is clipped, or a few outliers would give all other distances one color.
_COLOR_LIMIT_QUANTILES = (0.02, 0.95)
# With few distinct colors, a large image compresses well.
_DISTANCE_COLOR_COUNT = 16
_MISSING_COLOR = "#bbbbbb"
_LUMA_WEIGHTS = (0.3, 0.59, 0.11)
# In points. Narrower columns get vertical labels, and a smaller font gets no cell values.
_MIN_SLANTED_COLUMN_WIDTH = 20
_MIN_CELL_FONT_SIZE = 4.5
_CELL_WIDTH_PER_LINE_HEIGHT = 2.8


def plot_author_pairs(
    accuracy: pd.DataFrame, *, colorbar: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw pairwise accuracies as in the paper's Table 1, with each author's mean in the last row.

    Cells show their values if they are large enough.

    Parameters
    ----------
    accuracy : DataFrame
        accuracy.tsv, with the columns `author_a`, `author_b` and `accuracy` in percent. If it has
        `novels_a` and `novels_b`, the row labels show those counts.
    colorbar : bool
        Whether to add a color bar.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    matrix = build_pair_matrix(accuracy)
    row_labels = [truncate_text(author, MAX_NAME_LENGTH) for author in matrix.index]
    if "novels_a" in accuracy and "novels_b" in accuracy:
        novel_counts = dict(accuracy[["author_a", "novels_a"]].to_numpy())
        novel_counts.update(accuracy[["author_b", "novels_b"]].to_numpy())
        row_labels = [
            f"{label} ({novel_counts[author]})"
            for label, author in zip(row_labels, matrix.index, strict=True)
        ]
    table = pd.concat([matrix, matrix.mean().to_frame().T])
    ax = get_or_create_axes(ax, 7, 4.5)
    colorbar_labels = ["0%", "50%: chance", "100%"] if colorbar else []
    _draw_percentages(ax, table, [*row_labels, "Average"], "PuOr", colorbar_labels)
    ax.axhline(len(matrix) - 0.5, color="white", lw=3)
    return ax


def plot_confusion(confusion: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw a confusion matrix, with a row for each true author.

    Parameters
    ----------
    confusion : DataFrame
        confusion.tsv, in percent. The true author is the index, or else the first column.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_table(confusion, "confusion")
    if confusion.shape[1] == len(confusion) + 1:
        confusion = confusion.set_index(confusion.columns[0])
    authors = [str(author) for author in confusion.index]
    if authors != [str(author) for author in confusion.columns]:
        raise ValueError("confusion must have the same authors, in order, as rows and as columns.")
    ax = get_or_create_axes(ax, 7, 4.5)
    row_labels = [truncate_text(author, MAX_NAME_LENGTH) for author in authors]
    _draw_percentages(ax, confusion, row_labels, "Blues", ["0%", "50%", "100%"])
    ax.set(xlabel="Given to", ylabel="True author")
    return ax


def plot_distances(
    distances: pd.DataFrame, novels: pd.DataFrame, *, ax: Axes | None = None
) -> Axes:
    """Draw the distance matrix, sorted by author.

    Above 800 novels, it draws a sample that is stratified by author.

    Parameters
    ----------
    distances : DataFrame
        A symmetric matrix with the novels' ids as its index and columns.
    novels : DataFrame
        The novels to draw, with the columns `novel`, `author` and `title`. An unknown author is
        empty.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    novels = sample_stratified(validate_novels(novels))
    matrix = select_distances(distances, novels)
    novel_count = len(novels)
    ax = get_or_create_axes(ax, 7, 5)
    low, high = np.quantile(matrix[np.triu_indices(novel_count, 1)], _COLOR_LIMIT_QUANTILES)
    if high <= low:
        high = low + 1
    image = ax.imshow(
        matrix,
        colormaps["cividis_r"].resampled(_DISTANCE_COLOR_COUNT),
        vmin=low,
        vmax=high,
        extent=(0, novel_count, novel_count, 0),
        aspect="auto",
        interpolation="none",
    )
    _add_colorbar(
        ax, image, [f"{low:.3g} or less", f"{(low + high) / 2:.3g}", f"{high:.3g} or more"]
    )
    _label_author_blocks(ax, novels)
    ax.set(xticks=[], frame_on=False)
    return ax


def build_pair_matrix(accuracy: pd.DataFrame) -> pd.DataFrame:
    """Return the accuracy of each pair as a symmetric matrix with the authors as its labels."""
    check_table(accuracy, "accuracy", "author_a", "author_b", "accuracy")
    pairs = accuracy.astype({"author_a": str, "author_b": str})
    if pairs.duplicated(["author_a", "author_b"]).any():
        raise ValueError("accuracy has duplicate pairs; expected one row for each author pair.")
    authors = sort_authors([*pairs["author_a"], *pairs["author_b"]])
    return build_symmetric_matrix(pairs.set_index(["author_a", "author_b"])["accuracy"], authors)


def _label_author_blocks(ax: Axes, novels: pd.DataFrame) -> None:
    """Mark each author's rows and columns with a colored strip, and label the rows."""
    novel_count = len(novels)
    styles = assign_markers(novels["author"])
    is_unknown = novels["author"] == ""
    has_title_label = is_unknown & (is_unknown.sum() <= _MAX_TITLE_LABELS)
    blocks = novels.groupby(["author", novels["novel"].where(has_title_label, "")], sort=False)
    block_sizes = blocks.size()
    titles = blocks["title"].first()

    # In data units, of which a novel's row has 1. The strips lie outside the matrix.
    strip = -0.015 * novel_count
    height = get_axes_size(ax).height
    min_label_spacing = 1.15 * novel_count * fit_font_size(height / len(block_sizes)) / height
    labels = []
    label_positions = []
    label_position = -np.inf
    for (author, novel), end in block_sizes.cumsum().items():
        span = [end - block_sizes[author, novel], end]
        color = styles[author].color
        ax.plot(span, [strip] * 2, [strip] * 2, span, color=color, lw=4, solid_capstyle="butt")
        # The label of a small block moves down to avoid overlap, and a leader line points to it.
        center = sum(span) / 2
        label_position = max(center, label_position + min_label_spacing)
        ax.plot([2 * strip, 4 * strip], [center, label_position], color=GREY, lw=0.4)
        label = titles[author, novel] if novel else author or "Unknown"
        labels.append(truncate_text(label, MAX_NAME_LENGTH))
        label_positions.append(label_position)
    set_category_ticks(ax.yaxis, label_positions, labels)
    ax.set(xlim=(4 * strip, novel_count), ylim=(max(novel_count, label_position), 2 * strip))


def _draw_percentages(
    ax: Axes,
    table: pd.DataFrame,
    row_labels: list[str],
    colormap_name: str,
    colorbar_labels: list[str],
) -> None:
    """Draw a heatmap from 0 to 100. It has no color bar if `colorbar_labels` is empty."""
    percentages = table.to_numpy(float)
    if (percentages < 0).any() or (percentages > 100).any():
        raise ValueError(
            f"The table has values from {np.nanmin(percentages):g} to {np.nanmax(percentages):g}; "
            "expected percentages from 0 to 100."
        )
    colormap = colormaps[colormap_name].with_extremes(bad=_MISSING_COLOR)
    image = ax.imshow(percentages, colormap, vmin=0, vmax=100, aspect="auto", interpolation="none")
    if colorbar_labels:
        _add_colorbar(ax, image, colorbar_labels)

    # Measured after the color bar has taken its space.
    size = get_axes_size(ax)
    cell_width = size.width / len(table.columns)
    cell_height = size.height / len(table)
    set_category_ticks(ax.yaxis, range(len(row_labels)), row_labels)
    set_category_ticks(
        ax.xaxis,
        range(len(table.columns)),
        [truncate_text(str(author), MAX_NAME_LENGTH) for author in table.columns],
        rotation=35 if cell_width > _MIN_SLANTED_COLUMN_WIDTH else 90,
        rotation_mode="anchor",
        ha="right",
        va="center",
    )
    ax.tick_params(axis="x", pad=6)
    ax.set_frame_on(False)
    font_size = fit_font_size(min(cell_height, cell_width / _CELL_WIDTH_PER_LINE_HEIGHT))
    if font_size >= _MIN_CELL_FONT_SIZE:
        _draw_cell_values(ax, percentages, colormap, font_size)


def _draw_cell_values(ax: Axes, percentages: Floats, colormap: Colormap, font_size: float) -> None:
    is_dark = colormap(percentages / 100)[..., :3] @ _LUMA_WEIGHTS < 0.5
    for row, column in np.argwhere(~np.isnan(percentages)).tolist():
        text = format_percent(percentages[row, column])
        color = "white" if is_dark[row, column] else BLACK
        ax.text(column, row, text, ha="center", va="center", color=color, size=font_size)


def _add_colorbar(ax: Axes, image: ScalarMappable, labels: Sequence[str]) -> None:
    """Add a color bar with `labels` evenly spaced from its bottom to its top."""
    colorbar = ax.figure.colorbar(image, ax=ax, fraction=0.06, pad=0.03, aspect=20)
    ticks = np.linspace(*image.get_clim(), len(labels))
    colorbar.set_ticks(ticks.tolist(), labels=labels, size="small")
    colorbar.ax.set_frame_on(False)
