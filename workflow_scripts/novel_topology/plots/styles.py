"""The colors, markers and order of authors, for both Matplotlib and the report."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from novel_topology.corpus.novel import get_author_sort_key

# The Okabe-Ito palette, without its yellow, which has too little contrast on white.
COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
BLUE = COLORS[0]
ORANGE = COLORS[1]
VERMILION = COLORS[-1]
BLACK = "#1d1d1f"
GREY = "#6b6b6b"
LIGHT_GREY = "#d5d5d5"
UNKNOWN_AUTHOR_LABEL = "Unknown author"
# A report with more novels than this loads slowly in a browser.
MAX_NOVELS = 800
# Each Matplotlib marker as an SVG path in the square from -5 to 5.
_MARKER_PATHS = {
    "o": "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "s": "M-4-4h8v8h-8z",
    "^": "M0-5l5 9h-10z",
    "D": "M0-5l5 5-5 5-5-5z",
    "v": "M0 5l5-9h-10z",
    "P": "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
    "<": "M-5 0l9 5v-10z",
    ">": "M5 0l-9 5v-10z",
    "X": "M0-2l3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3-3-3 2-2z",
}
_STAR_PATH = "M0-5l3 10-8-6h10l-8 6z"


class MarkerStyle(NamedTuple):
    """An author's color, Matplotlib marker, and the same marker as an SVG path."""

    color: str
    marker: str
    svg_path: str


def sort_authors(authors: Iterable[str]) -> list[str]:
    """Return the distinct non-empty authors, in the order of the result tables."""
    return sorted(set(authors) - {""}, key=get_author_sort_key)


def assign_markers(authors: Iterable[str]) -> dict[str, MarkerStyle]:
    """Return a style for each author in sorted order, then a black star for "" (unknown).

    The first 54 authors get distinct combinations of color and marker.
    """
    markers = list(_MARKER_PATHS)
    styles = {}
    for index, author in enumerate(sort_authors(authors)):
        cycle_count, color_index = divmod(index, len(COLORS))
        marker = markers[(color_index + cycle_count) % len(markers)]
        styles[author] = MarkerStyle(COLORS[color_index], marker, _MARKER_PATHS[marker])
    styles[""] = MarkerStyle(BLACK, "*", _STAR_PATH)
    return styles


def sort_by_author(novels: pd.DataFrame) -> pd.DataFrame:
    """Sort stably in the order of `sort_authors`, with novels of unknown author last."""
    ranks = {author: rank for rank, author in enumerate([*sort_authors(novels["author"]), ""])}
    return novels.sort_values("author", key=lambda authors: authors.map(ranks), kind="stable")


def replace_author_with_group(novels: pd.DataFrame) -> pd.DataFrame:
    """Copy `group` into `author`, the column by which the plots color novels."""
    return novels.assign(author=novels["group"])


def sample_stratified(novels: pd.DataFrame, max_count: int = MAX_NOVELS) -> pd.DataFrame:
    """Return at most `max_count` novels, in the order of `sort_by_author`.

    Novels of unknown author are selected first, and the others round-robin by author.
    """
    sorted_novels = sort_by_author(novels)
    rank_within_author = sorted_novels.groupby("author").cumcount()
    priority = rank_within_author.where(sorted_novels["author"] != "", -1)
    return sorted_novels[priority.rank(method="first") <= max_count]
