import numpy as np
import pytest

from novel_topology.plots.diagrams import plot_diagram, plot_diagrams_by_author
from support.plots import BARS, DIAGRAM, get_row_positions


def test_plot_diagram_omits_infinite_bars(ax):
    plot_diagram(DIAGRAM, ax=ax)
    assert [line.get_xydata().tolist() for line in ax.lines[:3]] == [[[0, 1]], [[2, 3]], []]


def test_plot_diagrams_by_author_puts_points_and_ticks_on_one_square_root_scale(ax):
    plot_diagrams_by_author(BARS, ax=ax)
    (loop,) = ax.lines[1].get_xydata()
    tick_position = get_row_positions(ax)["2"]
    assert 2 * np.square(loop / tick_position) == pytest.approx([1, 4])
