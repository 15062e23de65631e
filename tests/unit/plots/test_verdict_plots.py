import pytest
from matplotlib.figure import Figure

from novel_topology.plots.verdicts import plot_evidence, plot_passages, plot_standing
from support.authors import generate_mixed_verdicts

# Drawing fails if Matplotlib parses this as mathematics.
MARKUP = "<b>$x^$</b>"


@pytest.fixture(scope="module")
def tables():
    return generate_mixed_verdicts(MARKUP, "Second Author", title=MARKUP)


def draw_plot(plot, *tables):
    ax = Figure().subplots()
    plot(*tables, ax=ax)
    ax.figure.draw_without_rendering()
    return ax


def test_plot_standing_marks_score_of_first_candidate(tables):
    ax = draw_plot(plot_standing, tables.candidates, tables.usual_scores)
    assert ax.lines[0].get_xdata()[0] == tables.candidates["score"][0]


def test_plot_evidence_draws_weight_of_each_word(tables):
    ax = draw_plot(plot_evidence, tables.evidence)
    weights = tables.evidence["weight"][tables.evidence["kind"] == "word"]
    assert len(weights) == 16
    assert sorted(abs(bar.get_width()) for bar in ax.patches) == sorted(weights)


def test_plot_passages_colors_each_passage_by_author(tables):
    ax = draw_plot(plot_passages, tables.passages)
    colors = ax.collections[1].get_facecolor()
    has_first_color = (colors == colors[0]).all(axis=1)
    assert not has_first_color.all()
    assert has_first_color.tolist() == list(tables.passages["author"] == MARKUP)


def test_plot_passages_of_absent_novel_raises_value_error(tables):
    with pytest.raises(ValueError, match="novel"):
        plot_passages(tables.passages, novel="other")
