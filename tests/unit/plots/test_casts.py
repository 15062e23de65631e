import pytest
from scipy.spatial.distance import cdist

from novel_topology.characters.cast import Cast, Character
from novel_topology.plots.casts import plot_barcode, plot_gaps, plot_network, plot_timeline
from support.plots import get_row_labels

CAST = Cast(
    [Character(name, [10 * index, 100 + 10 * index]) for index, name in enumerate("ABCD")], 150, 4
)
RECTANGLE = [(0, 0), (3, 0), (3, 4), (0, 4)]
DISTANCES = cdist(RECTANGLE, RECTANGLE)


def test_plot_barcode_draws_merges_and_loop_of_rectangle(ax):
    plot_barcode(CAST, DISTANCES, ax=ax)
    bars = [(bar.get_x(), bar.get_width()) for bar in ax.patches]
    assert bars == [(0, 3), (0, 3), (0, 4), (4, 1)]
    assert get_row_labels(ax)[-1] == "A: A → B → C → D → A"


def test_plot_network_draws_close_pairs_loop_and_merges_of_rectangle(ax):
    plot_network(CAST, DISTANCES, ax=ax)
    assert [len(layer.get_segments()) for layer in ax.collections] == [6, 4, 3]


def test_plot_timeline_fills_only_bins_with_mentions(ax):
    histogram = plot_timeline(CAST, ax=ax).patches[1].get_data()
    assert histogram.edges[:-1][histogram.values < histogram.baseline].tolist() == [10, 110]


def test_plot_gaps_curves_sum_to_gap_counts(ax):
    curves = plot_gaps(CAST, ax=ax).lines
    assert [curve.get_ydata().sum() for curve in curves] == pytest.approx([0, 7, 4])
