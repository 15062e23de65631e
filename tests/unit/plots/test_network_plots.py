"""The plots of a network with one cycle of four characters and one isolated character."""

import pytest
from matplotlib.figure import Figure

from novel_topology.plots.casts import plot_barcode, plot_circles, plot_network, plot_ties
from support.casts import make_cast_from_scenes, make_cycle_scenes

CAST = make_cast_from_scenes([*make_cycle_scenes("ABCD"), *["E"] * 5])


def test_plot_network_draws_each_edge_and_highlights_cycle():
    ax = Figure().subplots()
    plot_network(CAST, ax=ax)
    below_chance, cycle, above_chance = ax.collections
    assert len(below_chance.get_segments()) + len(above_chance.get_segments()) == 4
    assert len(cycle.get_segments()) == 4
    assert len(set(above_chance.get_linewidths())) == 1


def test_plot_circles_draws_bar_for_each_character_and_loop():
    ax = plot_circles(CAST, ax=Figure().subplots())
    bars = [(bar.get_x(), bar.get_width()) for bar in ax.patches]
    assert bars == [(0, 1), (0.5, 0.5), (0.5, 0.5), (0.5, 0.5), (0, 1), (0, 0.5)]


def test_plot_ties_labels_rows_with_pairs():
    assert plot_ties(CAST, ax=Figure().subplots()).get_yticklabels()[0].get_text() == "A & B"


def test_plot_ties_without_edges_raises_value_error():
    with pytest.raises(ValueError, match="named together"):
        plot_ties(make_cast_from_scenes(["A", "B"]), ax=Figure().subplots())


def test_plot_barcode_names_paper_distance_in_axis_label():
    assert "paper's distance" in plot_barcode(CAST, ax=Figure().subplots()).get_xlabel()
