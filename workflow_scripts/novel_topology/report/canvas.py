"""Create and save figures as reproducible files in which text remains text."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.transforms import Bbox

from novel_topology.plots.styles import BLACK, GREY

_DPI = 200
_PNG_COMPRESSION_LEVEL = 3
_CHARACTERS_PER_INCH = 16
# In inches.
_MIN_NOTE_WIDTH = 3.5
_NOTE_MARGIN = 0.1
_TITLE_MARGIN = 0.05
_PADDING = 0.1
# A renderer caches text extents, and the figures of a run have most of their texts in common.
_SHARED_RENDERER = RendererAgg(1, 1, _DPI)  # type: ignore[no-untyped-call]
# Used, if installed, for the scripts that DejaVu Sans lacks.
_FALLBACK_FONTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei")
_STYLE = {
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 8,
    "text.color": BLACK,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "novel-topology",
    "axes.edgecolor": GREY,
    "axes.facecolor": "none",
    "axes.linewidth": 0.6,
    "axes.titlesize": 8,
    # With a fixed position, Matplotlib need not measure every tick to position a title.
    "axes.titley": 1,
}


@contextmanager
def use_report_style() -> Iterator[None]:
    """Override the user's Matplotlib settings temporarily, since they must not affect the files."""
    installed_fonts = [name for name in _FALLBACK_FONTS if name in fontManager.get_font_names()]
    font_style = {"font.family": ["sans-serif", *installed_fonts]}
    with style.context(["default", _STYLE, font_style]), warnings.catch_warnings():
        # The SVG stores the characters, which the reader's fonts then render.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def create_axes_row(widths: Sequence[float], height: float, gap: float = 0) -> list[Axes]:
    """Create a figure with axes side by side. Sizes are in inches, and exclude the labels."""
    total_width = sum(widths) + gap * (len(widths) - 1)
    figure = Figure(figsize=(total_width, height), dpi=_DPI)
    axes = []
    for index, width in enumerate(widths):
        left = sum(widths[:index]) + gap * index
        axes.append(figure.add_axes((left / total_width, 0, width / total_width, 1)))
    return axes


def create_axes(width: float, height: float) -> Axes:
    """Create a figure with one `Axes`. Sizes are in inches, and exclude the labels."""
    return create_axes_row([width], height)[0]


def save_figure(ax: Axes, stem: Path, title: str, note: str) -> None:
    """Add a title and a note above the figure, and write <stem>.svg and <stem>.png.

    The files are sized to the bounding box of what was drawn, including its labels.
    """
    figure = ax.get_figure(root=True)
    assert figure is not None
    _fix_empty_label_positions(figure)
    box = figure.get_tightbbox(_SHARED_RENDERER)
    line_length = round(_CHARACTERS_PER_INCH * max(box.width, _MIN_NOTE_WIDTH))
    box = _add_text_above(figure, box, textwrap.fill(note, line_length), _NOTE_MARGIN, color=GREY)
    box = _add_text_above(figure, box, title, _TITLE_MARGIN, size=10, weight="bold")
    box = box.padded(_PADDING)
    figure.savefig(f"{stem}.svg", bbox_inches=box, metadata={"Date": None, "Creator": None})
    figure.savefig(
        f"{stem}.png",
        bbox_inches=box,
        metadata={"Software": None},
        pil_kwargs={"compress_level": _PNG_COMPRESSION_LEVEL},
    )


def _fix_empty_label_positions(figure: Figure) -> None:
    """Prevent each draw from measuring all ticks to position an empty axis label."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            if not axis.get_label_text():
                axis.set_label_coords(0, 0)


def _add_text_above(figure: Figure, box: Bbox, text: str, margin: float, **font: Any) -> Bbox:
    """Draw `text` above `box`, and return the bounding box of both, in inches."""
    x, y = (box.x0, box.y1 + margin) / figure.get_size_inches()
    extent = figure.text(x, y, text, font, va="bottom").get_window_extent(_SHARED_RENDERER)
    return Bbox.union([box, extent.transformed(figure.dpi_scale_trans.inverted())])
