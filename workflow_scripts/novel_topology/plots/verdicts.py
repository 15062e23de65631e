"""Figures of the evidence for one book's verdict, from the tables of `give_verdicts`."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from novel_topology.plots.axes import add_legend, get_or_create_axes, set_category_ticks
from novel_topology.plots.styles import BLACK, BLUE, GREY, LIGHT_GREY, VERMILION, assign_markers
from novel_topology.plots.validation import check_table

_EVIDENCE_COLUMNS = ("kind", "feature", "first", "second", "favours", "weight")
# The bottom and the height of the band for each column of the passages.
_PASSAGE_BANDS = {"nearest": (-0.2, 0.4), "author": (0.4, 1.2)}


def plot_standing(
    candidates: pd.DataFrame, usual_scores: pd.DataFrame, *, novel: str = "", ax: Axes | None = None
) -> Axes:
    """Draw a book's score for its top candidate, among the scores of true matches and impostors.

    Parameters
    ----------
    candidates, usual_scores : DataFrame
        The tables of these names from `give_verdicts`, or their files.
    novel : str
        The book's id. It may be omitted if the table has only one book.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    top_candidate = _select_novel(candidates, "candidates", novel, "author", "score").iloc[0]
    scores = _select_novel(
        usual_scores, "usual_scores", top_candidate["novel"], "strangers", "matches"
    )
    ax = get_or_create_axes(ax, 6, 1.8)
    ax.eventplot(
        [scores["strangers"], scores["matches"]], colors=[GREY, BLUE], linelengths=0.6, lw=1
    )
    ax.axvline(top_candidate["score"], color=VERMILION, lw=2)
    set_category_ticks(ax.yaxis, [0, 1], ["Strangers", "True matches"])
    x_label = f"Score. The long line is this book and {top_candidate['author']}"
    ax.set_xlabel(x_label, parse_math=False)
    return ax


def plot_evidence(
    evidence: pd.DataFrame, *, novel: str = "", kind: str = "", ax: Axes | None = None
) -> Axes:
    """Draw the features that favor the top candidate, to the right, and the second, to the left.

    Parameters
    ----------
    evidence : DataFrame
        The table of this name from `give_verdicts`, or its file.
    novel : str
        The book's id. It may be omitted if the table has only one book.
    kind : {"word", "scale"}, optional
        The type of feature. By default it is the type that decided the verdict.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    rows = _select_novel(evidence, "evidence", novel, *_EVIDENCE_COLUMNS)
    rows = rows[rows["kind"] == (kind or rows["kind"].iloc[0])]
    check_table(rows, f"evidence with kind={kind!r}")
    favors_first = rows["favours"] == rows["first"]
    signed_weights = rows["weight"].where(favors_first, -rows["weight"]).to_numpy()
    order = signed_weights.argsort()
    colors = [BLUE if weight > 0 else GREY for weight in signed_weights[order]]
    ax = get_or_create_axes(ax, 6, 1 + 0.2 * len(rows))
    ax.barh(range(len(rows)), signed_weights[order], color=colors)
    set_category_ticks(ax.yaxis, range(len(rows)), rows["feature"].iloc[order])
    first, second = rows[["first", "second"]].iloc[0]
    ax.set_xlabel(f"← {second}     Percent of all evidence     {first} →", parse_math=False)
    return ax


def plot_passages(passages: pd.DataFrame, *, novel: str = "", ax: Axes | None = None) -> Axes:
    """Draw each passage's author along the book, above the candidate nearest to that passage alone.

    Parameters
    ----------
    passages : DataFrame
        The table of this name from `give_verdicts`, or its file.
    novel : str
        The book's id. It may be omitted if the table has only one book.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    rows = _select_novel(passages, "passages", novel, "start", "end", "author", "nearest")
    # A column without any name is read as floats, which cannot hold "".
    names = rows[["author", "nearest"]].astype(object).fillna("")
    drawn_names = {*names["author"], *names["nearest"]}
    colors = {name: style.color for name, style in assign_markers(drawn_names).items()}
    colors[""] = LIGHT_GREY
    spans = list(zip(rows["start"], rows["end"] - rows["start"], strict=True))
    ax = get_or_create_axes(ax, 7, 2)
    for column, band in _PASSAGE_BANDS.items():
        span_colors = names[column].map(colors).tolist()
        ax.broken_barh(spans, band, color=span_colors, lw=0, antialiased=False)
    set_category_ticks(ax.yaxis, [0, 1], ["Nearest", "Author"])
    ax.set(xlim=(0, rows["end"].max()), xlabel="Words from the start")
    legend_names = [name for name in colors if name in drawn_names]
    add_legend(
        ax,
        [Patch(color=colors[name]) for name in legend_names],
        [name or "Not named" for name in legend_names],
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=3,
        labelcolor=BLACK,
    )
    return ax


def _select_novel(table: pd.DataFrame, name: str, novel: str, *columns: str) -> pd.DataFrame:
    """Return the rows of `novel`, which may be "" if the table has only one book."""
    check_table(table, name, "novel", *columns)
    rows = table[table["novel"] == novel] if novel else table
    if rows["novel"].nunique() != 1:
        raise ValueError(f"novel is {novel!r}; expected one of {table['novel'].unique().tolist()}.")
    return rows
