"""The geometry of a network's node-link diagram and barcode, for both Matplotlib and the report.

Lengths are in SVG user units, in which the font size is 11.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from novel_topology.characters.cast import Cast
from novel_topology.plots.barcodes import get_bar_letter
from novel_topology.plots.text_wrapping import wrap_text
from novel_topology.topology.networks.persistence import Loop, NetworkPersistence

# The report draws at most this many cycles. The exported data have every loop.
MAX_CYCLES = 3

_ELLIPSE_HALF_WIDTH = 74
# The ellipse gets the preferred height for each row, up to the limit, and more if labels need it.
_PREFERRED_ROW_HEIGHT = 70
_PREFERRED_HEIGHT_LIMIT = 210
_LABEL_WIDTH_EMS = 8.5
_LABEL_LINE_HEIGHT = 13
_LABEL_PADDING = 8
# How fast an edge's control point moves to the vertical axis as its endpoints' heights differ.
_HORIZONTAL_BEND = 1.8
# The y of an edge's control point, relative to that of its midpoint.
_CONTROL_POINT_Y_SCALE = 0.9
_LINE_WIDTH_PER_WEIGHT = 10
_MIN_LINE_WIDTH = 0.3


class Node(NamedTuple):
    """A character on an ellipse that is centered at the origin, with y pointing down."""

    label_lines: list[str]
    x: float
    y: float
    size: float
    """The square root of the mention count, relative to the cast's maximum."""


class EllipseLayout(NamedTuple):
    """The nodes by name, and the height of their ellipse."""

    nodes: dict[str, Node]
    height: float

    def compute_control_points(self, first: str, second: str) -> list[tuple[float, float]]:
        """Return an edge's quadratic Bézier curve, which bends inwards to avoid other nodes."""
        start = self.nodes[first]
        end = self.nodes[second]
        x_scale = 1 - min(1.0, _HORIZONTAL_BEND * abs(start.y - end.y) / self.height)
        control_x = x_scale * (start.x + end.x) / 2
        control_y = _CONTROL_POINT_Y_SCALE * (start.y + end.y) / 2
        return [(start.x, start.y), (control_x, control_y), (end.x, end.y)]


class Branch(NamedTuple):
    """A character's bar in dimension 0. The defaults describe a bar that never ends."""

    name: str
    weight: float = 0.0
    """The edge weight at which the bar ends."""
    merge_number: int = 0
    """The merge that ends it, counted from 1."""
    parent_row: int = 0
    """The row of the bar into which it merges."""


def order_leaves[Leaf](
    leaves: Iterable[Leaf], merges: Iterable[tuple[list[Leaf], list[Leaf]]]
) -> list[Leaf]:
    """Order the leaves so that each merged component is contiguous, from its first member on."""
    leaves_by_root = {leaf: [leaf] for leaf in leaves}
    for first, second in merges:
        leaves_by_root[first[0]] += leaves_by_root.pop(second[0])
    return [leaf for component in leaves_by_root.values() for leaf in component]


def compute_branches(cast: Cast, persistence: NetworkPersistence) -> list[Branch]:
    """Return the bars of dimension 0, in rows that form a dendrogram without crossings."""
    order = order_leaves(cast.names, (merge.components for merge in persistence.merges))
    branches = {name: Branch(name) for name in order}
    for merge_number, merge in enumerate(persistence.merges, start=1):
        parent_component, child_component = merge.components
        name = child_component[0]
        branches[name] = Branch(name, merge.weight, merge_number, order.index(parent_component[0]))
    return list(branches.values())


def compute_ellipse_layout(cast: Cast, order: Sequence[str]) -> EllipseLayout:
    """Place the names in `order` down the right side and up the left, without label overlap."""
    mention_counts = {character.name: len(character.positions) for character in cast}
    max_count = max(mention_counts.values())
    labels = {name: wrap_text(name, _LABEL_WIDTH_EMS) for name in order}
    label_heights = {
        name: _LABEL_LINE_HEIGHT * len(lines) + _LABEL_PADDING for name, lines in labels.items()
    }
    row_count = math.ceil(len(order) / 2)
    # The left side is the right side rotated by 180 degrees, so both coordinates change sign.
    names_by_sign = {1: order[:row_count], -1: order[row_count:]}
    side_heights = {
        sign: sum(label_heights[name] for name in names) for sign, names in names_by_sign.items()
    }
    preferred_height = min(_PREFERRED_HEIGHT_LIMIT, _PREFERRED_ROW_HEIGHT * row_count)
    height = max(*side_heights.values(), preferred_height)

    nodes = {}
    for sign, names in names_by_sign.items():
        row_top = -height / 2
        for name in names:
            row_height = label_heights[name] + (height - side_heights[sign]) / len(names)
            y = row_top + row_height / 2
            x = _ELLIPSE_HALF_WIDTH * math.sqrt(1 - (2 * y / height) ** 2)
            size = math.sqrt(mention_counts[name] / max_count)
            nodes[name] = Node(labels[name], sign * x, sign * y, size)
            row_top += row_height
    return EllipseLayout(nodes, height)


def compute_line_width(weight: float) -> float:
    """Return the line width of an edge, with a minimum that keeps every edge visible."""
    return max(_LINE_WIDTH_PER_WEIGHT * weight, _MIN_LINE_WIDTH)


def label_cycles(persistence: NetworkPersistence) -> list[tuple[str, Loop]]:
    """Return every loop with its letter. Loops with a representative cycle come first."""
    loops = sorted(persistence.loops, key=lambda loop: not loop.cycle)
    return [(get_bar_letter(index), loop) for index, loop in enumerate(loops)]
