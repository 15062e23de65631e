"""The figure files: their names, their tables and their reproducibility."""

import matplotlib as mpl
import pandas as pd
import pytest

from novel_topology.frames import read_frame, write_frame
from novel_topology.report.contents import list_figure_names
from novel_topology.report.figures import draw_figures
from support.reports import make_manifest_entries, make_results


@pytest.mark.filterwarnings("error")
def test_draw_figures_with_zero_distances_is_independent_of_user_style(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(3, 3), {"paper": 70})
    zeros = 0 * results.scored_methods[0].read_distances()
    results.scored_methods[0].read_distances = lambda: zeros

    def draw_with_font_size(size):
        directory = tmp_path / str(size)
        with mpl.rc_context({"font.size": size, "lines.linewidth": size}):
            draw_figures(results, None, directory)
            assert mpl.rcParams["font.size"] == size
        return {path.name: path.read_bytes() for path in directory.iterdir()}

    files = draw_with_font_size(9)
    names = list_figure_names(["paper"], casts=False)
    assert set(files) == {f"{name}.{suffix}" for name in names for suffix in ("svg", "png", "tsv")}
    assert files["paper_map.tsv"].count(b"\t0.0\t0.0\t") == 6
    assert draw_with_font_size(30) == files


def test_draw_figures_writes_table_beside_each_figure(tmp_path):
    published_pairs = [
        ("Author 01", "Author 00", 10),
        ("Author 00", "Author 02", 20),
        ("Author 01", "Author 02", 30),
    ]
    table1_path = tmp_path / "table1.tsv"
    table1 = pd.DataFrame(published_pairs, columns=["author_a", "author_b", "accuracy"])
    write_frame(table1_path, table1)
    entries = make_manifest_entries(3, 3, 3)
    results = make_results(tmp_path, entries, {"r2018": 70}, table1_path=table1_path)
    draw_figures(results, None, tmp_path / "figures")

    tables = {
        path.stem.removeprefix("r2018_"): read_frame(path)
        for path in tmp_path.glob("figures/*.tsv")
    }
    assert {name: " ".join(table) for name, table in tables.items()} == {
        "comparison": "method pairwise pairwise_low pairwise_high "
        "balanced balanced_low balanced_high chance",
        "pairs": "author_a author_b accuracy low high printed method",
        "confusion": "author Author 00 Author 01 Author 02 method",
        "map": "novel author title x y method",
        "dendrogram": "node parent height novel author title method",
        "distances": " ".join(["novel", *results.novels["novel"], "method"]),
    }
    assert tables["pairs"]["accuracy"].tolist() == [70, 60, 50]
    assert tables["pairs"]["printed"].tolist() == [10, 20, 30]
    assert all(table["method"][0] == "r2018 (2018 code, known errors)" for table in tables.values())

    tree = tables["dendrogram"]
    distances = results.scored_methods[0].read_distances()
    first_merge = len(entries)
    closest_pair = tree["novel"][tree["parent"] == first_merge]
    assert distances.loc[*closest_pair] == distances[distances > 0].min(axis=None)
    assert tree["height"][first_merge] == pytest.approx(distances.loc[*closest_pair], rel=1e-5)


def test_draw_figures_replaces_stale_required_figure_with_placeholder(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(2), {})
    (tmp_path / "delta_map.svg").write_text("stale")
    draw_figures(results, None, tmp_path, ["delta_map"])
    assert "too few usable books" in (tmp_path / "delta_map.svg").read_text(encoding="utf-8")
