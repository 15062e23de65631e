"""The order of methods, and the differences between them."""

import pytest

from support.reports import make_manifest_entries, make_results


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    accuracies = {"paper": 50, "r2018": 99, "rhythm": 70, "delta": 80}
    return make_results(tmp_path_factory.mktemp("run"), make_manifest_entries(3, 3), accuracies)


def list_names(methods):
    return [method.name for method in methods]


def test_ranked_methods_put_known_errors_last(results):
    assert list_names(results.ranked_methods) == ["delta", "rhythm", "paper", "r2018"]
    assert list_names(results.tested_methods) == ["delta", "rhythm", "paper"]


def test_get_difference_with_swapped_methods_negates_estimate(results):
    paper, _, _, delta = results.scored_methods
    assert results.get_difference(delta, paper) == ((30, 27, 33), 0.2)
    assert results.get_difference(paper, delta) == ((-30, -33, -27), 0.2)


def test_displayed_methods_without_scores_follow_display_rank(tmp_path):
    names = ["paper", "rhythm", "counts", "delta", "hybrid", "cadence"]
    results = make_results(tmp_path, make_manifest_entries(2, 1), {}, unscored_methods=names)
    expected = ["delta", "cadence", "hybrid", "rhythm", "paper", "counts"]
    assert list_names(results.displayed_methods) == expected
