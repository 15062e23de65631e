"""Figures of stylistic measures: one author's profile, or two novels or authors compared."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from novel_topology.formatting import truncate_text
from novel_topology.plots.axes import (
    add_legend,
    get_or_create_axes,
    set_category_ticks,
    set_length_ticks,
)
from novel_topology.plots.styles import BLUE, GREY, LIGHT_GREY, VERMILION
from novel_topology.plots.validation import check_table
from novel_topology.profiles.measures import CURVES, LENGTH_COLUMNS, MEASURES, compute_axis_limit
from novel_topology.profiles.traits import Profile

_MAX_TITLE_LENGTH = 60
_MAX_LEGEND_LABEL_LENGTH = 40
_SCALES_PER_TICK = 4


class _SeriesStyle(NamedTuple):
    color: str
    marker: str
    line_style: str
    row_offset: float


_SERIES_STYLES = (_SeriesStyle(BLUE, "o", "-", -0.15), _SeriesStyle(VERMILION, "D", "--", 0.15))


def plot_profile(profile: Profile, *, ax: Axes | None = None) -> Axes:
    """Draw a dot for each work, over the range and interquartile range of other authors' works.

    The dots of a measure that distinguishes the author are colored.

    Parameters
    ----------
    profile : Profile
        A value of the result of `find_profiles`.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    if not isinstance(profile, Profile) or profile.traits.empty:
        raise ValueError("profile must be a Profile with measures, as find_profiles returns.")
    axis_limits = {measure: profile.axis_limits[measure] for measure in profile.traits.index}
    ax = _prepare_measure_axes(axis_limits, ax)
    for row, trait in enumerate(profile.traits.itertuples()):
        limit = axis_limits[trait.Index]
        for low, high, line_width in (
            (trait.others_low, trait.others_high, 2),
            (trait.others_lower_quartile, trait.others_upper_quartile, 9),
        ):
            span = [low / limit, high / limit]
            ax.plot(span, [row, row], color=LIGHT_GREY, lw=line_width, solid_capstyle="butt")
        x = profile.values[trait.Index] / limit
        color = VERMILION if trait.distinct else GREY
        ax.plot(x, np.full(len(x), row), "o", color=color, ms=4, clip_on=False)
    ax.set_title(truncate_text(profile.name, _MAX_TITLE_LENGTH), parse_math=False)
    return ax


def plot_side_by_side(
    measures: pd.DataFrame,
    first: Hashable,
    second: Hashable,
    *,
    by: str = "author",
    ax: Axes | None = None,
) -> Axes:
    """Draw the measures of two novels or authors, with a dot for each book.

    Parameters
    ----------
    measures : DataFrame
        The result of `measure_books`. All of its rows determine the axis limits.
    first, second : hashable
        Each is an index label, a value of the column `by`, or the title of one book, tried in that
        order.
    by : str
        The column that groups the books.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_table(measures, "measures", by, "title", *MEASURES)
    axis_limits = {
        measure: compute_axis_limit(measures[measure])
        for measure in MEASURES
        if measures[measure].notna().any()
    }
    if not axis_limits:
        raise ValueError("measures has no values; expected a book with a cast or with sentences.")
    selections = [_select_books(measures, key, by) for key in (first, second)]
    ax = _prepare_measure_axes(axis_limits, ax)
    for (label, books), style in zip(selections, _SERIES_STYLES, strict=True):
        x = books[list(axis_limits)].to_numpy() / list(axis_limits.values())
        y = np.tile(np.arange(len(axis_limits)) + style.row_offset, len(books))
        ax.plot(x.ravel(), y, style.marker, color=style.color, ms=4, clip_on=False, label=label)
    _add_series_legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    return ax


def plot_lengths(
    measures: pd.DataFrame,
    first: Hashable,
    second: Hashable,
    *,
    kind: str = "handover",
    by: str = "author",
    ax: Axes | None = None,
) -> Axes:
    """Draw the distribution of gap, sentence or paragraph lengths of two novels or authors.

    An author's curve is the mean of the books' curves.

    Parameters
    ----------
    measures : DataFrame
        The result of `measure_books(books, lengths=True)`.
    first, second : hashable
        Each is an index label, a value of the column `by`, or the title of one book, tried in that
        order.
    kind : {"repeat", "handover", "return", "sentences", "paragraphs"}
        The lengths to draw. The first three are gaps between names.
    by : str
        The column that groups the books.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    if kind not in CURVES:
        raise ValueError(f"kind is {kind!r}; expected one of {', '.join(CURVES)}.")
    check_table(measures, "measures", by, "title")
    columns = LENGTH_COLUMNS[kind]
    if columns[0] not in measures:
        raise ValueError(
            f"measures has no column {columns[0]!r}. Use measure_books(books, lengths=True)."
        )
    selections = [_select_books(measures, key, by) for key in (first, second)]
    ax = get_or_create_axes(ax, 6, 3.5)
    lengths = 2 ** CURVES[kind].scales
    for (label, books), style in zip(selections, _SERIES_STYLES, strict=True):
        ax.plot(lengths, books[columns].mean(), style.line_style, color=style.color, label=label)
    set_length_ticks(ax, lengths[::_SCALES_PER_TICK].tolist())
    ax.set(ylim=(0, None), xlabel=f"{CURVES[kind].label}, in words", ylabel="Percent")
    _add_series_legend(ax)
    return ax


def _select_books(measures: pd.DataFrame, key: Hashable, by: str) -> tuple[str, pd.DataFrame]:
    """Return the legend label and the rows that `key` selects."""
    if key in measures.index:
        books = measures.loc[[key]]
        return str(books["title"].iloc[0] or key), books
    books = measures[measures[by] == key]
    if len(books):
        return str(key), books
    books = measures[measures["title"] == key]
    if len(books) == 1:
        return str(key), books
    raise ValueError(
        f"{key!r} is not in measures; expected an index label, a value of the column {by!r}, or "
        "the title of exactly one book."
    )


def _prepare_measure_axes(axis_limits: Mapping[str, float], ax: Axes | None) -> Axes:
    """Return Axes with a row for each measure, in which x is a proportion of its axis limit."""
    row_count = len(axis_limits)
    ax = get_or_create_axes(ax, 8, 1 + 0.3 * row_count)
    labels = [
        f"{MEASURES[measure].label} (0 to {limit:,g}{MEASURES[measure].sign})"
        for measure, limit in axis_limits.items()
    ]
    set_category_ticks(ax.yaxis, range(row_count), labels)
    ax.set(xlim=(0, 1), ylim=(row_count - 0.5, -0.5), xticks=[])
    ax.hlines(np.arange(1, row_count) - 0.5, 0, 1, LIGHT_GREY, lw=0.5)
    return ax


def _add_series_legend(ax: Axes, **options: Any) -> None:
    """Add a legend for the two series drawn last. The Axes may have earlier lines."""
    lines = ax.lines[-len(_SERIES_STYLES) :]
    labels = [truncate_text(str(line.get_label()), _MAX_LEGEND_LABEL_LENGTH) for line in lines]
    add_legend(ax, lines, labels, **options)
