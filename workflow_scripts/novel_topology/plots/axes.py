"""Creation and labelling of Axes. Users' text is never parsed as mathtext."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import ArrayLike

# The maximum length of a character's or an author's name in a tick label or a legend.
MAX_NAME_LENGTH = 28
_POINTS_PER_INCH = 72
_FONT_SIZE_PER_LINE_HEIGHT = 0.8
_MIN_FONT_SIZE = 1.0


class AxesSize(NamedTuple):
    """A size in points."""

    width: float
    height: float


def get_or_create_axes(ax: Axes | None, width: float, height: float) -> Axes:
    """Return `ax`, or if it is None the Axes of a new figure of this size in inches."""
    if ax is None:
        # Imported late, since pyplot starts a backend and keeps a global list of figures.
        from matplotlib import pyplot

        return pyplot.figure(figsize=(width, height), layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax has type {type(ax).__name__}; expected one Matplotlib Axes.")
    return ax


def get_axes_size(ax: Axes) -> AxesSize:
    """Return the width and height of the Axes in points."""
    dpi = ax.figure.dpi
    return AxesSize(_POINTS_PER_INCH * ax.bbox.width / dpi, _POINTS_PER_INCH * ax.bbox.height / dpi)


def fit_font_size(line_height: float) -> float:
    """Return the default font size, reduced if needed to fit a line of `line_height` points."""
    size = min(float(rcParams["font.size"]), _FONT_SIZE_PER_LINE_HEIGHT * line_height)
    return max(_MIN_FONT_SIZE, round(size, 1))


def set_category_ticks(
    axis: Axis, positions: ArrayLike, labels: Iterable[str], **text_properties: Any
) -> None:
    """Label rows or columns without tick marks, in a font small enough to avoid overlap."""
    labels = list(labels)
    size = get_axes_size(axis.axes)
    axis_length = size.height if axis is axis.axes.yaxis else size.width
    font_size = fit_font_size(axis_length / len(labels))
    axis.set_tick_params(tick1On=False, tick2On=False, length=0, labelsize=font_size)
    axis.set_ticks(positions, labels, parse_math=False, **text_properties)


def set_length_ticks(ax: Axes, ticks: Sequence[float]) -> None:
    """Make x a logarithmic axis of lengths in words, whose last tick includes all greater ones."""
    labels = [f"{tick:,.0f}" for tick in ticks]
    labels[-1] += "+"
    ax.set_xscale("log", base=2)
    ax.set_xticks(ticks, labels)


def add_legend(ax: Axes, handles: Sequence[Artist], labels: Sequence[str], **options: Any) -> None:
    """Add a legend without a frame, whose labels are literal text."""
    legend = ax.legend(handles, labels, frameon=False, **options)
    for text in legend.get_texts():
        text.set_parse_math(False)
