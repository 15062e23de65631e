"""The average-linkage dendrogram of the novels."""

from collections import Counter

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from novel_topology.formatting import truncate_text
from novel_topology.plots.axes import (
    fit_font_size,
    get_axes_size,
    get_or_create_axes,
    set_category_ticks,
)
from novel_topology.plots.styles import GREY, MarkerStyle, assign_markers
from novel_topology.plots.validation import select_distances, validate_novels
from novel_topology.types import Floats

MAX_LEAVES = 90
_MAX_AUTHOR_LENGTH = 24
_MAX_TITLE_LENGTH = 40
# SciPy places the leaves at 5, 15, 25 and so on.
_SCIPY_LEAF_SPACING = 10


def plot_dendrogram(
    distances: pd.DataFrame, novels: pd.DataFrame, *, ax: Axes | None = None
) -> Axes:
    """Draw the average-linkage dendrogram, truncated to 90 leaves.

    A branch has an author's color if all of its novels are by that author.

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
    novels = validate_novels(novels)
    linkage = _compute_linkage(distances, novels)
    styles = assign_markers(novels["author"])
    authors = list(novels["author"])
    _, nodes = hierarchy.to_tree(linkage, rd=True)

    def count_authors(node_id: int) -> Counter[str]:
        return Counter(authors[index] for index in nodes[node_id].pre_order())

    def get_link_color(node_id: int) -> str:
        author, *other_authors = count_authors(node_id)
        return GREY if other_authors else styles[author].color

    tree = hierarchy.dendrogram(
        linkage, MAX_LEAVES, truncate_mode="lastp", no_plot=True, link_color_func=get_link_color
    )
    leaf_ids = tree["leaves"]
    ax = get_or_create_axes(ax, 8, 1 + 0.16 * len(leaf_ids))
    link_rows = np.divide(tree["icoord"], _SCIPY_LEAF_SPACING) - 0.5
    links = list(np.dstack([tree["dcoord"], link_rows]))
    ax.add_collection(LineCollection(links, colors=tree["color_list"], lw=0.8), autolim=False)

    leaf_author_counts = [count_authors(leaf_id) for leaf_id in leaf_ids]
    _draw_leaf_markers(ax, leaf_author_counts, styles)
    # A leaf that stands for several novels has an id beyond those of the novels, and no title.
    labels = [
        _format_leaf_label(author_counts, novels["title"].get(leaf_id, ""))
        for leaf_id, author_counts in zip(leaf_ids, leaf_author_counts, strict=True)
    ]
    ax.yaxis.tick_right()
    set_category_ticks(ax.yaxis, range(len(leaf_ids)), labels)
    ax.tick_params(axis="y", pad=6)
    ax.spines[["left", "top", "right"]].set_visible(False)
    ax.locator_params(axis="x", nbins=4)
    root_height = linkage[-1, 2]
    ax.set(xlim=(1.02 * root_height or 1, 0), ylim=(len(leaf_ids) - 0.3, -0.7))
    ax.set_xlabel("Mean distance at which groups join")
    return ax


def build_tree_table(distances: pd.DataFrame, novels: pd.DataFrame) -> pd.DataFrame:
    """Return the untruncated tree. As in SciPy, node ids count the novels and then the merges."""
    novels = validate_novels(novels)
    linkage = _compute_linkage(distances, novels)
    node_ids = pd.RangeIndex(2 * len(novels) - 1, name="node")
    child_ids = linkage[:, :2].ravel().astype(int)
    parents = pd.Series(node_ids[len(novels) :].repeat(2), index=child_ids, dtype="Int64")
    heights = [0.0] * len(novels) + [float(f"{height:.6g}") for height in linkage[:, 2]]
    return pd.DataFrame({"parent": parents, "height": heights}, index=node_ids).join(novels)


def _compute_linkage(distances: pd.DataFrame, novels: pd.DataFrame) -> Floats:
    condensed = squareform(select_distances(distances, novels), checks=False)
    return np.asarray(hierarchy.linkage(condensed, "average"))


def _draw_leaf_markers(
    ax: Axes, leaf_author_counts: list[Counter[str]], styles: dict[str, MarkerStyle]
) -> None:
    """Mark each leaf whose novels are all by one author."""
    size = 0.75 * fit_font_size(get_axes_size(ax).height / len(leaf_author_counts))
    for author, style in styles.items():
        rows = [row for row, counts in enumerate(leaf_author_counts) if set(counts) == {author}]
        if rows:
            x = np.zeros(len(rows))
            ax.plot(x, rows, style.marker, color=style.color, ms=size, mew=0, clip_on=False)


def _format_leaf_label(author_counts: Counter[str], title: str) -> str:
    author, count = author_counts.most_common(1)[0]
    total = author_counts.total()
    if total == 1:
        description = truncate_text(title, _MAX_TITLE_LENGTH)
    elif author and count < total:
        description = f"{count} of {total} novels"
    else:
        description = f"{total} novels"
    return f"{truncate_text(author, _MAX_AUTHOR_LENGTH)}: {description}" if author else description
