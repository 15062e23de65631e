import pytest

from novel_topology.plots.heatmaps import plot_author_pairs, plot_confusion, plot_distances
from support.plots import (
    CONFUSION,
    DISTANCES,
    INVALID_MATHTEXT,
    NOVELS,
    PAIRS,
    get_row_labels,
    get_row_positions,
)


def get_cell_texts(ax):
    return {text.get_position(): text.get_text() for text in ax.texts}


def test_plot_author_pairs_uses_layout_of_table_1(ax):
    plot_author_pairs(PAIRS, ax=ax)
    assert get_row_labels(ax) == ["Ann (5)", "Émile (4)", f"{INVALID_MATHTEXT} (6)", "Average"]
    cells = get_cell_texts(ax)
    assert [[cells.get((x, y)) for x in range(3)] for y in range(4)] == [
        [None, "60.0", "30.0"],
        ["60.0", None, "90.0"],
        ["30.0", "90.0", None],
        ["45.0", "75.0", "60.0"],
    ]


@pytest.mark.parametrize("table", [CONFUSION, CONFUSION.set_index("author")])
def test_plot_confusion_puts_true_authors_in_rows(ax, table):
    plot_confusion(table, ax=ax)
    assert get_cell_texts(ax) == {(0, 0): "70.0", (1, 0): "30.0", (0, 1): "10.0", (1, 1): "90.0"}
    assert ax.images[0].colorbar.get_ticks().tolist() == [0, 50, 100]


def test_plot_distances_sorts_novels_by_author(ax):
    plot_distances(DISTANCES, NOVELS.iloc[[3, 0, 2, 1]], ax=ax)
    assert ax.images[0].get_array().tolist() == DISTANCES.to_numpy().tolist()
    assert get_row_positions(ax) == {"Ann": 1, INVALID_MATHTEXT: 2.5, "D": 3.5}
