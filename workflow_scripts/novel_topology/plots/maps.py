"""The map of the novels: a two-dimensional embedding of their distances."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection

from novel_topology.formatting import truncate_text
from novel_topology.plots.axes import (
    MAX_NAME_LENGTH,
    add_legend,
    fit_font_size,
    get_axes_size,
    get_or_create_axes,
)
from novel_topology.plots.styles import (
    LIGHT_GREY,
    MarkerStyle,
    assign_markers,
    sort_authors,
    sort_by_author,
)
from novel_topology.plots.validation import select_distances, validate_novels

# More authors cannot be distinguished by color, so each gets a panel.
_MAX_AUTHORS_PER_MAP = 12
# All novels are labelled up to the first limit, and those of unknown author up to the second.
_MAX_LABELLED_NOVELS = 12
_MAX_LABELLED_UNKNOWN_NOVELS = 25
_MAX_TITLE_LENGTH = 30
_SIGNIFICANT_DIGITS = 6
# In square points. The novels' markers share the total, within the limits.
_TOTAL_MARKER_AREA = 3000
_MARKER_AREA_LIMITS = (8, 36)
_STAR_AREA_FACTOR = 3
# In inches.
_MAP_WIDTH = 4.4
_PANEL_WIDTH = 1.15
_PANEL_HEIGHT = 1.38

_PANEL_COLUMNS = 7
_MAX_PANEL_LABEL_LENGTH = 19
# In pixels of the background image. A panel is a square map, with the author's name above it.
_PANEL_PIXEL_WIDTH = 30
_PANEL_PIXEL_HEIGHT = 36
_PANEL_PIXEL_EXTENT = 27


def plot_map(distances: pd.DataFrame, novels: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw the novels in a plane, by classical multidimensional scaling.

    Above 12 authors, each gets a panel with a copy of the map. In an SVG file, each marker links
    to #novel-<id>.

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
    points = compute_map_points(distances, novels)
    width, height = compute_map_size(points)
    return draw_map(points, get_or_create_axes(ax, width + 2.5, height + 0.5))


def compute_map_points(distances: pd.DataFrame, novels: pd.DataFrame) -> pd.DataFrame:
    """Return `novels` with their coordinates in the columns `x` and `y`."""
    # Imported late, since the import takes longer than drawing any other plot.
    from sklearn.manifold import ClassicalMDS

    novels = validate_novels(novels)
    matrix = select_distances(distances, novels)
    # For collinear novels the second eigenvalue can be negative, which gives NaN for y.
    with np.errstate(invalid="ignore"):
        coordinates = np.nan_to_num(ClassicalMDS(metric="precomputed").fit_transform(matrix))
    # The last digits vary with the CPU. Adding 0.0 turns -0.0 into 0.0.
    magnitude = math.floor(math.log10(np.abs(coordinates).max() or 1))
    coordinates = coordinates.round(_SIGNIFICANT_DIGITS - 1 - magnitude) + 0.0
    return novels.assign(x=coordinates[:, 0], y=coordinates[:, 1])


def needs_panels(points: pd.DataFrame) -> bool:
    """Return whether there are so many authors that each is drawn in a separate panel."""
    return len(sort_authors(points["author"])) > _MAX_AUTHORS_PER_MAP


def compute_map_size(points: pd.DataFrame) -> tuple[float, float]:
    """Return a width and a height in inches that suit the map."""
    if needs_panels(points):
        row_count = math.ceil(points["author"].nunique() / _PANEL_COLUMNS)
        return _PANEL_WIDTH * _PANEL_COLUMNS, _PANEL_HEIGHT * row_count
    aspect_ratio = np.ptp(points["y"]) / (np.ptp(points["x"]) or 1)
    return _MAP_WIDTH, _MAP_WIDTH * max(aspect_ratio, 0.5)


def draw_map(points: pd.DataFrame, ax: Axes) -> Axes:
    """Draw the result of `compute_map_points`."""
    ax.set(xticks=[], yticks=[])
    styles = assign_markers(points["author"])
    if needs_panels(points):
        _draw_panels(ax, sort_by_author(points), styles)
    else:
        _draw_single_map(ax, sort_by_author(points), styles)
    return ax


def _draw_single_map(ax: Axes, points: pd.DataFrame, styles: dict[str, MarkerStyle]) -> None:
    area = float(np.clip(_TOTAL_MARKER_AREA / len(points), *_MARKER_AREA_LIMITS))
    handles = {
        author: _draw_markers(ax, author_points, styles[author], area)
        for author, author_points in points.groupby("author", sort=False)
    }
    labelled = points if len(points) <= _MAX_LABELLED_NOVELS else points[points["author"] == ""]
    has_labels = 0 < len(labelled) <= _MAX_LABELLED_UNKNOWN_NOVELS
    if has_labels:
        # Books of unknown author are identified by their titles, and need no legend entry.
        handles.pop("", None)
    if handles:
        add_legend(
            ax,
            list(handles.values()),
            [truncate_text(author or "Unknown", MAX_NAME_LENGTH) for author in handles],
            loc="upper left",
            bbox_to_anchor=(1, 1),
            markerscale=6 / area**0.5,
        )
    # Unequal scales would distort the distances.
    ax.set_aspect("equal", "datalim")
    ax.spines[:].set_color(LIGHT_GREY)
    if has_labels:
        _annotate_titles(ax, labelled)


def _annotate_titles(ax: Axes, points: pd.DataFrame) -> None:
    """Label each point, moving labels up so that each has its own line and none overlap."""
    ax.apply_aspect()
    height = get_axes_size(ax).height
    points_per_unit = height / np.ptp(ax.get_ylim())
    font_size = 0.9 * fit_font_size(height / len(points))
    label_y = -np.inf
    for novel in points.sort_values("y").itertuples():
        marker_y = points_per_unit * novel.y
        label_y = max(marker_y, label_y + 1.2 * font_size)
        is_label_left = novel.x > np.mean(ax.get_xlim())
        ax.annotate(
            truncate_text(novel.title, _MAX_TITLE_LENGTH),
            xy=(novel.x, novel.y),
            xytext=(-10 if is_label_left else 10, label_y - marker_y),
            textcoords="offset points",
            ha="right" if is_label_left else "left",
            va="center",
            size=font_size,
            parse_math=False,
            arrowprops={
                "arrowstyle": "-",
                "color": LIGHT_GREY,
                "lw": 0.6,
                "relpos": (1 if is_label_left else 0, 0.5),
            },
        )


def _draw_panels(ax: Axes, points: pd.DataFrame, styles: dict[str, MarkerStyle]) -> None:
    """Draw each author's novels over a raster of all novels, as markers would make a huge file."""
    width = _PANEL_PIXEL_WIDTH
    height = _PANEL_PIXEL_HEIGHT
    coordinates = points[["x", "y"]]
    center = (coordinates.max() + coordinates.min()) / 2
    extent = (coordinates.max() - coordinates.min()).max() or 1
    pixels = width / 2 + _PANEL_PIXEL_EXTENT * (coordinates - center) / extent
    counts, _, _ = np.histogram2d(pixels["y"], pixels["x"], [range(height + 1), range(width + 1)])

    groups = points.assign(**pixels).groupby("author", sort=False)
    row_count = math.ceil(len(groups) / _PANEL_COLUMNS)
    background = np.zeros((height * row_count, width * _PANEL_COLUMNS))
    font_size = fit_font_size(get_axes_size(ax).width / _PANEL_COLUMNS / 9.5)
    for index, (author, group) in enumerate(groups):
        row, column = divmod(index, _PANEL_COLUMNS)
        left = width * column
        bottom = height * (row_count - 1 - row)
        background[bottom : bottom + height, left : left + width] = counts > 0
        shifted = group.assign(x=group["x"] + left, y=group["y"] + bottom)
        _draw_markers(ax, shifted, styles[author], area=9)
        label = truncate_text(author or "Unknown", _MAX_PANEL_LABEL_LENGTH)
        label_y = bottom + width + 1
        ax.text(left + width / 2, label_y, label, ha="center", size=font_size, parse_math=False)
    ax.imshow(
        background,
        "Greys",
        vmin=0,
        vmax=5,
        extent=(0, width * _PANEL_COLUMNS, 0, height * row_count),
        origin="lower",
        interpolation="none",
    )
    ax.set_frame_on(False)


def _draw_markers(
    ax: Axes, points: pd.DataFrame, style: MarkerStyle, area: float
) -> PathCollection:
    """Draw markers with their novels' URL fragments, which the report turns into titled links."""
    if style.marker == "*":
        area *= _STAR_AREA_FACTOR
    markers = ax.scatter(
        points["x"], points["y"], s=area, c=style.color, marker=style.marker, ec="w", lw=0.3
    )
    markers.set_urls([f"#novel-{novel}" for novel in points["novel"]])
    return markers
