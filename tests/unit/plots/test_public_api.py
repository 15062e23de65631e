"""The contract that all public plotting functions share."""

import io

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from lxml import etree
from matplotlib import pyplot
from matplotlib.figure import Figure

from novel_topology import plots
from novel_topology.profiles.measures import measure_books
from novel_topology.profiles.traits import find_profiles
from support.plots import (
    ABLATION,
    BARS,
    COMPARISON,
    CONFUSION,
    DIAGRAM,
    DISTANCES,
    GRID,
    INVALID_MATHTEXT,
    LADDER,
    NOVELS,
    PAIRS,
)
from support.profiles import make_random_book
from support.reports import make_ranked_cast

CAST = make_ranked_cast(0, [INVALID_MATHTEXT, *"BCDEFGH"])
MEASURES = measure_books(
    [make_random_book(0, INVALID_MATHTEXT, "Ann"), make_random_book(1, "B", INVALID_MATHTEXT)],
    lengths=True,
)
CANDIDATES = pd.DataFrame({"novel": "n", "author": [INVALID_MATHTEXT, "Ann"], "score": [9.0, 1]})
USUAL_SCORES = pd.DataFrame(
    {"novel": "n", "strangers": np.linspace(-3, 3, 99), "matches": np.linspace(5, 11, 99)}
)
EVIDENCE = pd.DataFrame(
    {
        "novel": "n",
        "kind": "word",
        "feature": ["upon", "on"],
        "first": INVALID_MATHTEXT,
        "second": "Ann",
        "favours": [INVALID_MATHTEXT, "Ann"],
        "weight": [3.0, 1],
    }
)
PASSAGES = pd.DataFrame(
    {
        "novel": "n",
        "start": [0, 1000],
        "end": [1000, 2000],
        "author": [INVALID_MATHTEXT, ""],
        "nearest": INVALID_MATHTEXT,
    }
)
ARGUMENTS_BY_FUNCTION = {
    "plot_ablation": [ABLATION],
    "plot_author_pairs": [PAIRS],
    "plot_barcode": [CAST],
    "plot_circles": [CAST],
    "plot_comparison": [COMPARISON],
    "plot_confusion": [CONFUSION],
    "plot_dendrogram": [DISTANCES, NOVELS],
    "plot_diagram": [DIAGRAM],
    "plot_diagrams_by_author": [BARS],
    "plot_distances": [DISTANCES, NOVELS],
    "plot_evidence": [EVIDENCE],
    "plot_gaps": [CAST],
    "plot_grid": [GRID],
    "plot_ladder": [LADDER, PAIRS],
    "plot_lengths": [MEASURES, "Ann", INVALID_MATHTEXT],
    "plot_map": [DISTANCES, NOVELS],
    "plot_network": [CAST],
    "plot_passages": [PASSAGES],
    "plot_profile": [find_profiles(MEASURES)[INVALID_MATHTEXT]],
    "plot_side_by_side": [MEASURES, "Ann", INVALID_MATHTEXT],
    "plot_standing": [CANDIDATES, USUAL_SCORES],
    "plot_ties": [CAST],
    "plot_timeline": [CAST],
}
FUNCTIONS_WITHOUT_USER_TEXT = ("plot_diagram", "plot_gaps", "plot_grid")


def render_svg(figure):
    stream = io.BytesIO()
    figure.savefig(stream, format="svg")
    return etree.fromstring(stream.getvalue())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("function_name", plots.__all__)
def test_plot_draws_on_existing_or_new_axes_without_changing_rcparams(function_name):
    plot = getattr(plots, function_name)
    arguments = ARGUMENTS_BY_FUNCTION[function_name]
    with mpl.rc_context({"backend": "agg", "svg.fonttype": "none"}):
        initial_rcparams = dict(mpl.rcParams)
        other_ax, small_ax = Figure(figsize=(2, 1)).subplots(1, 2)
        assert plot(*arguments, ax=small_ax) is small_ax
        assert not other_ax.has_data()
        render_svg(small_ax.figure)

        figure = plot(*arguments).figure
        svg = render_svg(figure)
        pyplot.close(figure)
        assert dict(mpl.rcParams) == initial_rcparams
    if function_name not in FUNCTIONS_WITHOUT_USER_TEXT:
        assert INVALID_MATHTEXT in "".join(svg.itertext())


@pytest.mark.parametrize(
    ("function_name", "arguments", "message"),
    [
        ("plot_comparison", [COMPARISON.drop(columns="pairwise_low")], "pairwise_low"),
        ("plot_comparison", [COMPARISON[:0]], "empty"),
        ("plot_author_pairs", [pd.concat([PAIRS, PAIRS])], "one row for each"),
        ("plot_author_pairs", [PAIRS.assign(accuracy=101)], "0 to 100"),
        ("plot_confusion", [CONFUSION[::-1]], "same authors"),
        ("plot_map", [DISTANCES[1:], NOVELS], "named 'a'"),
        ("plot_map", [DISTANCES, NOVELS.assign(novel="a")], "unique ids"),
        ("plot_dendrogram", [DISTANCES.assign(a=3), NOVELS], "symmetric"),
        ("plot_distances", [DISTANCES * np.nan, NOVELS], "finite"),
        ("plot_diagrams_by_author", [BARS.assign(death=np.inf)], "infinity"),
        ("plot_diagram", [np.ones((2, 2))], "shape"),
        ("plot_diagram", [[[(2, 1)]]], "no greater"),
        ("plot_network", [CAST, np.eye(2)], r"has shape \(2, 2\)"),
        ("plot_gaps", [[]], "one or more"),
    ],
)
def test_plot_rejects_invalid_argument(ax, function_name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(plots, function_name)(*arguments, ax=ax)


def test_plot_rejects_table_that_is_not_a_dataframe(ax):
    with pytest.raises(TypeError, match="DataFrame"):
        plots.plot_author_pairs(PAIRS.to_numpy(), ax=ax)
