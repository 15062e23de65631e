"""Forest plots of accuracies with confidence intervals, for methods and groups of experiments."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from novel_topology.evaluation.comparison import get_grouping
from novel_topology.formatting import format_percent, format_signed
from novel_topology.methods import METHODS, Method, get_method_label
from novel_topology.plots.axes import get_or_create_axes, set_category_ticks
from novel_topology.plots.styles import BLACK, BLUE, GREY, LIGHT_GREY, VERMILION
from novel_topology.plots.validation import check_table

type Measure = Literal["pairwise", "balanced"]

# The color and marker of each `row_type`. A row of the type "heading" has only a bold label.
_ROW_STYLES = {
    "default": (BLUE, "o"),
    "baseline": (GREY, "s"),
    "known_errors": (VERMILION, "X"),
    "published": (BLACK, "D"),
}
_CHANGE_COLUMNS = ("against", "change", "change_low", "change_high")
_PAIRWISE_CHANCE = 50
# The y of the top edge, where rows are at 0, 1, ... and y points down.
_TOP_LIMIT = -0.6


def plot_comparison(
    comparison: pd.DataFrame, *, measure: Measure = "pairwise", ax: Axes | None = None
) -> Axes:
    """Draw each method's accuracy with its confidence interval.

    Methods are sorted by descending pairwise accuracy, and those with known errors come last.

    Parameters
    ----------
    comparison : DataFrame
        comparison.tsv.
    measure : {"pairwise", "balanced"}
        The accuracy between two authors, or the balanced accuracy among all.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    return _draw_forest_plot(select_comparison_rows(comparison), measure, ax)


def plot_ladder(
    ladder: pd.DataFrame, printed: pd.DataFrame | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw the cumulative ablation of the 2018 code's errors, with the change at each step.

    Parameters
    ----------
    ladder : DataFrame
        ladder.tsv.
    printed : DataFrame, optional
        The paper's Table 1, with one row for each author pair. The mean of its column `accuracy` is
        drawn as the first row.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_table(ladder, "ladder", "step", *_CHANGE_COLUMNS)
    # Every step but the last still has some of the errors.
    row_types = ["known_errors"] * (len(ladder) - 1) + ["default"]
    annotations = _format_changes(ladder, with_reference=False)
    rows = ladder.assign(label=ladder["step"], row_type=row_types, annotation=annotations)
    if printed is not None:
        check_table(printed, "printed", "accuracy")
        published_row = {
            "label": "Table 1 as printed",
            "row_type": "published",
            "annotation": "",
            "pairwise": printed["accuracy"].mean(),
        }
        rows = pd.concat([pd.DataFrame([published_row]), rows])
    return _draw_forest_plot(rows, "pairwise", ax)


def plot_ablation(ablation: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw each variant's accuracy and its change from a reference variant, marked by a square.

    Parameters
    ----------
    ablation : DataFrame
        ablation.tsv.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_table(ablation, "ablation", "variant", *_CHANGE_COLUMNS)
    rows = ablation.assign(
        label=ablation["variant"],
        row_type=np.where(ablation["change"].isna(), "baseline", "default"),
        annotation=_format_changes(ablation, with_reference=True),
    )
    return _draw_forest_plot(rows, "pairwise", ax)


def plot_grid(grid: pd.DataFrame, *, measure: Measure = "pairwise", ax: Axes | None = None) -> Axes:
    """Draw each method's accuracy over a grid of settings.

    A setting that changes none of a method's scores is omitted from that method's rows.

    Parameters
    ----------
    grid : DataFrame
        grid.tsv. The settings are the columns before `pairwise`, except `method` and `description`.
    measure : {"pairwise", "balanced"}
        The accuracy between two authors, or the balanced accuracy among all.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    return _draw_forest_plot(select_grid_rows(grid), measure, ax)


def select_comparison_rows(comparison: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of `plot_comparison` in its order, each with its `label`."""
    check_table(comparison, "comparison", "method", "pairwise")
    methods = comparison["method"]
    row_types = methods.map(_get_row_type)
    suffixes = np.where(row_types == "baseline", " (baseline)", "")
    rows = comparison.assign(
        label=methods.map(get_method_label) + suffixes,
        row_type=row_types,
        has_known_errors=row_types == "known_errors",
    )
    return rows.sort_values(["has_known_errors", "pairwise"], ascending=[True, False])


def select_grid_rows(grid: pd.DataFrame) -> pd.DataFrame:
    """Return for each method a heading, and a row for each combination of effective settings."""
    check_table(grid, "grid", "method", "pairwise", "balanced")
    leading_columns = grid.columns[: grid.columns.get_loc("pairwise")]
    settings = list(leading_columns.drop(["method", "description"], errors="ignore"))
    sections = []
    for method, method_rows in grid.groupby("method", sort=False):
        effective_settings = _find_effective_settings(method_rows, settings)
        rows = method_rows.drop_duplicates(["method", *effective_settings])
        labels = [_format_settings(row, effective_settings) for row in rows.to_dict("records")]
        sections.append(pd.DataFrame({"label": [get_method_label(method)], "row_type": "heading"}))
        sections.append(rows.assign(label=labels, row_type=_get_row_type(method)))
    return pd.concat(sections)


def _find_effective_settings(method_rows: pd.DataFrame, settings: list[str]) -> list[str]:
    """Return the settings that change a score while all other settings are fixed."""
    effective_settings = []
    for setting in settings:
        other_settings = [other for other in settings if other != setting]
        groups = method_rows.groupby(["method", *other_settings], dropna=False)
        if groups[["pairwise", "balanced"]].nunique().max(axis=None) > 1:
            effective_settings.append(setting)
    return effective_settings


def _format_settings(row: dict[str, Any], settings: list[str]) -> str:
    assignments = [f"{setting} = {str(row[setting]).removesuffix('.0')}" for setting in settings]
    return ", ".join(assignments) or "every combination"


def _get_row_type(method_name: str) -> str:
    method = METHODS.get(method_name, Method(method_name))
    if method.errors:
        return "known_errors"
    return "baseline" if method.baseline else "default"


def _format_changes(table: pd.DataFrame, *, with_reference: bool) -> list[str]:
    """Return each row's change with its interval, or "" for a row that has no change."""
    annotations = []
    for row in table[list(_CHANGE_COLUMNS)].itertuples():
        annotation = ""
        if not pd.isna(row.change):
            interval = f"{format_signed(row.change_low)} to {format_signed(row.change_high)}"
            annotation = f"{format_signed(row.change)} ({interval})"
            if with_reference:
                annotation += f" against {row.against}"
        annotations.append(annotation)
    return annotations


def _draw_forest_plot(rows: pd.DataFrame, measure: Measure, ax: Axes | None) -> Axes:
    """Draw `rows`, which have scores, a `label`, a `row_type` and optionally an `annotation`."""
    if measure not in ("pairwise", "balanced"):
        raise ValueError(f"measure is {measure!r}; expected 'pairwise' or 'balanced'.")
    check_table(rows, "The table", measure, f"{measure}_low", f"{measure}_high")
    if measure == "balanced":
        check_table(rows, "The table", "chance", "authors")
    rows = rows.reset_index(drop=True)

    ax = get_or_create_axes(ax, 9, 1 + 0.3 * len(rows))
    ax.set(xlim=(-0.5, 100.5), ylim=(len(rows) - 0.4, _TOP_LIMIT))
    ax.set(xticks=range(0, 101, 25), frame_on=False)
    ax.set_title(_format_title(rows, measure), weight="bold", pad=16)
    ax.xaxis.set_major_formatter(PercentFormatter())
    ax.tick_params(
        axis="x", length=0, pad=5, gridOn=True, grid_color=LIGHT_GREY, grid_linewidth=0.5
    )
    ax.set_axisbelow(True)
    _draw_chance_line(ax, rows, measure)

    set_category_ticks(ax.yaxis, rows.index, rows["label"])
    for label, row_type in zip(ax.get_yticklabels(), rows["row_type"], strict=True):
        label.set_fontweight("bold" if row_type == "heading" else "normal")
    font_size = ax.get_yticklabels()[0].get_fontsize()
    for y, row in rows[rows["row_type"] != "heading"].iterrows():
        _draw_interval(ax, y, row, measure, font_size)
    return ax


def _format_title(rows: pd.DataFrame, measure: Measure) -> str:
    plural_noun = f"{get_grouping(rows).group_noun}s"
    if measure == "pairwise":
        return f"Between two {plural_noun}"
    # A method that needs a cast may have been scored on fewer authors than the others.
    author_counts = rows["authors"].dropna().unique()
    if len(author_counts) == 1:
        return f"Among all {author_counts[0]:.0f} {plural_noun}"
    return f"Among all {plural_noun}"


def _draw_chance_line(ax: Axes, rows: pd.DataFrame, measure: Measure) -> None:
    """Draw the chance level as a step line, since it can differ between rows."""
    if measure == "pairwise":
        levels = np.full(len(rows), _PAIRWISE_CHANCE)
    else:
        # A heading has no level, and takes a neighboring row's.
        levels = rows["chance"].ffill().bfill().to_numpy()
    row_bounds = np.arange(len(rows) + 1) - 0.5
    ax.plot(np.repeat(levels, 2), np.repeat(row_bounds, 2)[1:-1], color=BLACK, ls="dashed", lw=0.8)
    ax.annotate(
        "chance",
        xy=(levels[0], _TOP_LIMIT),
        xytext=(0, 3),
        textcoords="offset points",
        ha="center",
        size="small",
    )


def _draw_interval(
    ax: Axes, y: int, row: pd.Series, measure: Measure, font_size: float | str
) -> None:
    color, marker = _ROW_STYLES[row["row_type"]]
    ax.plot([row[f"{measure}_low"], row[f"{measure}_high"]], [y, y], color=color, lw=1.5)
    ax.plot(row[measure], y, marker, color=color, ms=5.5, clip_on=False)
    ax.annotate(
        f"{format_percent(row[measure])}    {row.get('annotation', '')}".strip(),
        xy=(100, y),
        xytext=(8, 0),
        textcoords="offset points",
        va="center",
        size=font_size,
        parse_math=False,
    )
