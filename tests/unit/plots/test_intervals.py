import pytest

from novel_topology.plots.intervals import plot_ablation, plot_comparison, plot_grid, plot_ladder
from support.plots import (
    ABLATION,
    COMPARISON,
    GRID,
    INVALID_MATHTEXT,
    LADDER,
    PAIRS,
    get_row_labels,
)

R2018_LABEL = "r2018 (2018 code, known errors)"


def get_row_annotations(ax):
    """Return all texts but the first, which labels the chance line."""
    return [text.get_text() for text in ax.texts[1:]]


def test_plot_comparison_ranks_methods_and_draws_chance_level(ax):
    plot_comparison(COMPARISON, measure="balanced", ax=ax)
    assert get_row_labels(ax) == ["delta (baseline)", INVALID_MATHTEXT, R2018_LABEL]
    chance_levels, *intervals_and_points = [list(line.get_xdata()) for line in ax.lines[:5]]
    assert chance_levels == [33.33] * 6
    assert intervals_and_points == [[75, 85], [80], [55, 65], [60]]


def test_plot_comparison_rejects_unknown_measure(ax):
    with pytest.raises(ValueError, match="'balance'"):
        plot_comparison(COMPARISON, measure="balance", ax=ax)


def test_plot_ladder_starts_with_published_mean(ax):
    plot_ladder(LADDER, PAIRS, ax=ax)
    assert get_row_labels(ax) == ["Table 1 as printed", "first", INVALID_MATHTEXT]
    assert get_row_annotations(ax) == ["60.0", "76.9", "73.4    −3.5 (−8.0 to +1.0)"]


def test_plot_ablation_names_reference_of_each_change(ax):
    plot_ablation(ABLATION, ax=ax)
    assert get_row_annotations(ax) == ["76.9", "73.4    −3.5 (−8.0 to +1.0) against first"]
    assert [line.get_marker() for line in ax.lines[2::2]] == ["s", "o"]


def test_plot_grid_lists_only_effective_settings_of_each_method(ax):
    plot_grid(GRID, ax=ax)
    r2018_rows = [f"a = {a}, b = {b}" for a in (60, 70) for b in (0.5, 2)]
    assert get_row_labels(ax) == [R2018_LABEL, *r2018_rows, "counts", "a = 60", "a = 70"]
    assert get_row_annotations(ax) == ["60.5", "62.0", "70.5", "72.0", "60.0", "70.0"]
