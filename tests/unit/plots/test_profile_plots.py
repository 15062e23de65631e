import pytest
from matplotlib.figure import Figure

from novel_topology.plots.profiles import plot_lengths, plot_profile, plot_side_by_side
from novel_topology.profiles.measures import LENGTH_COLUMNS, MEASURES
from novel_topology.profiles.traits import find_profiles
from support.profiles import measure_novelists

# The axis of this measure runs from 0 to 100.
REPEATS_ROW = list(MEASURES).index("repeats")


@pytest.fixture(scope="module")
def measures():
    return measure_novelists()


@pytest.fixture(scope="module")
def dickens_measures(measures):
    return measures[measures["author"] == "Charles Dickens"]


def draw_plot(plot, *arguments, **options):
    ax = Figure().subplots()
    plot(*arguments, ax=ax, **options)
    ax.figure.draw_without_rendering()
    return ax


def test_plot_side_by_side_draws_both_sides_on_one_axis(measures, dickens_measures):
    ax = draw_plot(plot_side_by_side, measures, "Emma", "Charles Dickens")
    emma, dickens = (100 * line.get_xdata()[REPEATS_ROW :: len(MEASURES)] for line in ax.lines)
    assert list(emma) == pytest.approx([measures["repeats"]["emma"]])
    assert list(dickens) == pytest.approx(list(dickens_measures["repeats"]))


def test_plot_side_by_side_with_unknown_name_raises_value_error(measures):
    with pytest.raises(ValueError, match="Nobody"):
        plot_side_by_side(measures, "Emma", "Nobody")


def test_plot_lengths_draws_mean_distribution_of_author(measures, dickens_measures):
    ax = draw_plot(plot_lengths, measures, "emma", "Charles Dickens", kind="sentences")
    expected = dickens_measures[LENGTH_COLUMNS["sentences"]].mean().to_numpy()
    assert ax.lines[1].get_ydata() == pytest.approx(expected)


def test_plot_profile_draws_works_relative_to_axis_limit(measures):
    ax = draw_plot(plot_profile, find_profiles(measures)["Jane Austen"])
    work_markers = ax.lines[3 * REPEATS_ROW + 2]
    assert 100 * work_markers.get_xdata().min() == pytest.approx(16.9, abs=0.1)
