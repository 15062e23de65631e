"""Figures of one novel's cast: its timeline, network, barcodes and gap lengths."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from novel_topology.characters.cast import Cast
from novel_topology.formatting import format_count, truncate_text
from novel_topology.plots import cast_curves, edge_selection, layout
from novel_topology.plots.axes import (
    MAX_NAME_LENGTH,
    fit_font_size,
    get_axes_size,
    get_or_create_axes,
    set_category_ticks,
    set_length_ticks,
)
from novel_topology.plots.barcodes import Barcode
from novel_topology.plots.styles import BLACK, BLUE, COLORS, GREY, LIGHT_GREY, ORANGE
from novel_topology.plots.validation import check_cast, validate_distances
from novel_topology.signatures.rhythm import SCALES
from novel_topology.topology.character_distances import T_ZERO_INDEX
from novel_topology.topology.components import IndexPair
from novel_topology.topology.equations import cast_distances
from novel_topology.topology.generators import sort_edges
from novel_topology.topology.networks.edges import build_network
from novel_topology.topology.networks.persistence import NamePair, compute_network_persistence
from novel_topology.types import Floats

_POSITION_LABEL = "Words from the start"
_MAX_BAR_LABEL_LENGTH = 60
_MAX_EDGE_LABEL_LENGTH = 70
# The height of a row's histogram, where rows are 1 apart.
_HISTOGRAM_HEIGHT = 0.8

# The node-link diagram, in the units of `layout`.
_NETWORK_HALF_WIDTH = 180
_NETWORK_MARGIN = 10
_LABEL_OFFSET = 10
_LABEL_LINE_HEIGHT = 12
_MIN_NODE_DIAMETER = 4
_NODE_DIAMETER_RANGE = 10
_CYCLE_LINE_WIDTH = 9
# The Bernstein basis, which maps three control points to 25 points on a quadratic Bézier curve.
_BEZIER_BASIS = np.array([[(1 - t) ** 2, 2 * t * (1 - t), t**2] for t in np.linspace(0, 1, 25)])


class _NetworkDrawing(NamedTuple):
    """The order of the nodes, and the line width of each edge in each layer."""

    node_order: list[str]
    background: dict[NamePair, float]
    cycles: dict[NamePair, float]
    foreground: dict[NamePair, float]


def plot_timeline(cast: Cast, *, ax: Axes | None = None) -> Axes:
    """Draw a histogram of each character's mentions along the book, scaled to its own maximum.

    Parameters
    ----------
    cast : Cast
        The result of `find_cast`.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_cast(cast)
    ax = get_or_create_axes(ax, 8, 1 + 0.3 * len(cast))
    for row, character in enumerate(cast):
        timeline = cast_curves.compute_timeline(character.positions, cast.length)
        _draw_histogram_row(ax, row, timeline, cast.length)
    _label_rows(ax, cast.names, MAX_NAME_LENGTH)
    ax.set(xlim=(0, cast.length), xlabel=_POSITION_LABEL)
    return ax


def plot_network(
    cast: Cast, distances: ArrayLike | None = None, *, loops: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw the co-occurrence network.

    A line's width shows the edge's weight, and a node's size the mention count. Blue edges have
    more than the weight expected by chance, and the orange band is the report's ring A.

    Parameters
    ----------
    cast : Cast
        The result of `find_cast`.
    distances : array-like of shape (n_characters, n_characters), optional
        A distance matrix to draw in place of the co-occurrences. Blue lines are then its merges,
        orange bands its loops, and grey lines other close pairs.
    loops : bool
        Whether to draw the orange bands.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_cast(cast)
    if distances is None:
        drawing = _build_cooccurrence_drawing(cast, with_loops=loops)
        title = "Who is named together"
    else:
        drawing = _build_distance_drawing(_build_barcode(cast, distances, with_loops=loops))
        title = "Close by the distances given"
    ellipse = layout.compute_ellipse_layout(cast, drawing.node_order)
    ax = get_or_create_axes(ax, 6, 5 + 0.2 * max(len(cast) - 15, 0))
    size = get_axes_size(ax)
    half_height = ellipse.height / 2 + _NETWORK_MARGIN
    points_per_unit = min(size.width / (2 * _NETWORK_HALF_WIDTH), size.height / (2 * half_height))

    for edge_widths, color, alpha in (
        (drawing.background, GREY, 0.35),
        (drawing.cycles, ORANGE, 0.5),
        (drawing.foreground, BLUE, 0.85),
    ):
        curves = [_BEZIER_BASIS @ ellipse.compute_control_points(*pair) for pair in edge_widths]
        line_widths = [points_per_unit * width for width in edge_widths.values()]
        ax.add_collection(LineCollection(curves, colors=color, lw=line_widths or 1, alpha=alpha))
    for node in ellipse.nodes.values():
        _draw_node(ax, node, points_per_unit)

    ax.set(xlim=(-_NETWORK_HALF_WIDTH, _NETWORK_HALF_WIDTH), ylim=(half_height, -half_height))
    ax.set_aspect("equal")
    ax.set_title(title)
    ax.set_axis_off()
    return ax


def plot_circles(cast: Cast, *, ax: Axes | None = None) -> Axes:
    """Draw the barcode of the co-occurrence network, by descending edge weight.

    A character's blue bar ends where its connected component merges into another. Each orange bar
    is a loop that has a representative cycle.

    Parameters
    ----------
    cast : Cast
        The result of `find_cast`.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_cast(cast)
    persistence = compute_network_persistence(build_network(cast))
    branches = layout.compute_branches(cast, persistence)
    cycles = [(letter, loop) for letter, loop in layout.label_cycles(persistence) if loop.cycle]
    ax = get_or_create_axes(ax, 9, 1 + 0.25 * (len(branches) + len(cycles)))
    for row, branch in enumerate(branches):
        ax.barh(row, 1 - branch.weight, height=0.3, left=branch.weight, color=BLUE)
        if branch.merge_number:
            ax.plot([branch.weight] * 2, [row, branch.parent_row], color=BLUE, lw=1)
    for row, (_, loop) in enumerate(cycles, start=len(branches)):
        ax.barh(row, loop.birth - loop.death, height=0.6, left=loop.death, color=ORANGE)
    labels = [branch.name for branch in branches]
    labels += [f"Ring {letter}: {' – '.join(loop.cycle)}" for letter, loop in cycles]
    _label_rows(ax, labels, _MAX_EDGE_LABEL_LENGTH)
    ax.set(xlim=(1, 0), xlabel="Strength of the tie")
    return ax


def plot_ties(cast: Cast, *, ax: Axes | None = None) -> Axes:
    """Draw the weights of the heaviest and the most changing edges in each tenth of the book.

    A row's full height is the weight 1.

    Parameters
    ----------
    cast : Cast
        The result of `find_cast`. At least two of its characters must co-occur.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_cast(cast)
    edges = edge_selection.select_tracked_edges(build_network(cast))
    if not edges:
        raise ValueError("cast has no edges; expected two characters who are named together.")
    ax = get_or_create_axes(ax, 8, 1 + 0.45 * len(edges))
    half_height = _HISTOGRAM_HEIGHT / 2
    for row, edge in enumerate(edges):
        ax.axhspan(row - half_height, row + half_height, color=LIGHT_GREY, alpha=0.35, lw=0)
        _draw_histogram_row(ax, row, np.array(edge.compute_weights_by_part()), cast.length)
    _label_rows(ax, [" & ".join(edge.pair) for edge in edges], _MAX_EDGE_LABEL_LENGTH)
    ax.set(xlim=(0, cast.length), xlabel=_POSITION_LABEL)
    return ax


def plot_barcode(
    cast: Cast, distances: ArrayLike | None = None, *, loops: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw a Rips barcode, with merges in blue and loops in orange, labelled by their characters.

    Parameters
    ----------
    cast : Cast
        The result of `find_cast`, with at least two characters.
    distances : array-like of shape (n_characters, n_characters), optional
        By default the paper's Eq. 3 at t = 0. That distance largely follows the ratio of two
        characters' mention counts, so use `plot_circles` to see who co-occurs.
    loops : bool
        Whether to draw dimension 1.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_cast(cast)
    x_label = "Distance"
    if distances is None:
        distances = cast_distances(cast)[T_ZERO_INDEX]
        x_label = "The 2018 paper's distance (not who meets whom)"
    bars = _build_barcode(cast, distances, with_loops=loops).bars
    if not bars:
        raise ValueError(f"cast has {len(cast)} character; expected two or more characters.")
    ax = get_or_create_axes(ax, 9, 1 + 0.25 * len(bars))
    for row, bar in enumerate(bars):
        ax.barh(row, bar.death - bar.birth, height=0.6, left=bar.birth, color=COLORS[bar.dimension])
    _label_rows(ax, [f"{bar.name}: {bar.characters}" for bar in bars], _MAX_BAR_LABEL_LENGTH)
    ax.set_xlabel(x_label)
    return ax


def plot_gaps(cast: Cast, *, ax: Axes | None = None) -> Axes:
    """Draw the densities of gap length that `rhythm` uses: repeats, handovers and returns.

    Parameters
    ----------
    cast : Cast
        The result of `find_cast`.
    ax : matplotlib.axes.Axes, optional
        The Axes to draw on. By default a new figure is created.

    Returns
    -------
    matplotlib.axes.Axes
    """
    check_cast(cast)
    ax = get_or_create_axes(ax, 6, 3.5)
    for curve, color in zip(cast_curves.compute_gap_curves(cast.characters), COLORS, strict=False):
        label = f"{curve.name.capitalize()}: {format_count(curve.gap_count, 'gap')}"
        ax.plot(2**SCALES, curve.density, color=color, label=label)
    set_length_ticks(ax, cast_curves.GAP_TICKS)
    ax.set(ylim=(0, None), xlabel="Length of the gap in words", ylabel="Gaps")
    ax.legend(frameon=False)
    return ax


def _label_rows(ax: Axes, labels: list[str], max_length: int) -> None:
    """Label the rows 0, 1, ... from the top down."""
    truncated_labels = [truncate_text(label, max_length) for label in labels]
    set_category_ticks(ax.yaxis, range(len(labels)), truncated_labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)


def _draw_histogram_row(ax: Axes, row: int, heights: Floats, length: int) -> None:
    """Draw `heights` from 0 to 1 in equal bins of a book of `length` words. y points down."""
    baseline = row + _HISTOGRAM_HEIGHT / 2
    bin_edges = np.linspace(0, length, len(heights) + 1)
    tops = baseline - _HISTOGRAM_HEIGHT * heights
    ax.stairs(tops, bin_edges, baseline=baseline, fill=True, color=BLUE)


def _draw_node(ax: Axes, node: layout.Node, points_per_unit: float) -> None:
    diameter = _MIN_NODE_DIAMETER + _NODE_DIAMETER_RANGE * node.size
    ax.plot(node.x, node.y, "o", color=BLACK, ms=points_per_unit * diameter)
    ax.text(
        node.x + (_LABEL_OFFSET if node.x > 0 else -_LABEL_OFFSET),
        node.y,
        "\n".join(line.rstrip() for line in node.label_lines),
        ha="right" if node.x < 0 else "left",
        va="center",
        size=fit_font_size(_LABEL_LINE_HEIGHT * points_per_unit),
        parse_math=False,
    )


def _build_cooccurrence_drawing(cast: Cast, *, with_loops: bool) -> _NetworkDrawing:
    network = build_network(cast)
    persistence = compute_network_persistence(network)
    node_order = [branch.name for branch in layout.compute_branches(cast, persistence)]
    drawing = _NetworkDrawing(node_order, background={}, cycles={}, foreground={})
    for edge in edge_selection.select_drawn_edges(network, persistence):
        layer = drawing.foreground if edge.is_above_chance else drawing.background
        layer[edge.pair] = layout.compute_line_width(edge.weight)
    if with_loops and persistence.loops_with_cycle:
        for pair in persistence.loops_with_cycle[0].cycle_edges:
            drawing.cycles[pair] = _CYCLE_LINE_WIDTH
    return drawing


def _build_distance_drawing(barcode: Barcode) -> _NetworkDrawing:
    names = barcode.names

    def build_layer(edges: list[IndexPair], line_width: float) -> dict[NamePair, float]:
        return {(names[first], names[second]): line_width for first, second in edges}

    order = layout.order_leaves(range(len(names)), (merge.components for merge in barcode.merges))
    shortest_edges = sort_edges(barcode.distances)[: 2 * len(names)]
    loop_edges = [edge for loop in barcode.loops for edge in loop.edges]
    merge_edges = [merge.edge for merge in barcode.merges]
    return _NetworkDrawing(
        node_order=[names[index] for index in order],
        background=build_layer(shortest_edges, line_width=1.0),
        cycles=build_layer(loop_edges, line_width=6.0),
        foreground=build_layer(merge_edges, line_width=2.0),
    )


def _build_barcode(cast: Cast, distances: ArrayLike, *, with_loops: bool) -> Barcode:
    return Barcode(cast.characters, validate_distances(distances, len(cast)), with_loops=with_loops)
