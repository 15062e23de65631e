"""The headline and the findings are true for any scores."""

import pandas as pd
import pytest

from novel_topology.report.findings import assess_significance, format_findings, format_headline
from support.reports import make_manifest_entries, make_results


def format_summary(results):
    return " ".join([format_headline(results), *format_findings(results)])


@pytest.fixture
def results(tmp_path):
    accuracies = {"paper": 50, "r2018": 99, "rhythm": 70, "delta": 80}
    return make_results(tmp_path, make_manifest_entries(12, 12, 12), accuracies)


def test_findings_name_best_method_without_known_errors(results):
    best, details, topology, significance = format_findings(results)
    assert format_headline(results).startswith("Yes: these 3 authors")
    assert best.startswith("The highest score on pairs is that of “delta”")
    assert "right 80.0% of the time (95% interval: 75.0 to 85.0%)" in best
    assert "ahead of “rhythm” (70.0%) by 10.0 points (7.0 to 13.0)." in best
    assert "right 70.0% of the time for the average author (65.0 to 75.0%)" in details
    assert "gets 33.3%" in details
    assert "2 of the 3 pairs" in details
    assert "hardest pair is Author 01 and Author 02 (60.0%)" in details
    assert "“rhythm” reaches 70.0% between two authors (65.0 to 75.0%)" in topology
    assert "no clear evidence of beating chance for “paper”." in significance
    assert "known errors, “r2018”" in significance
    assert "r2018" not in best + details + topology


def test_findings_compare_topology_with_each_baseline_once(tmp_path):
    entries = make_manifest_entries(9, 9)
    results = make_results(tmp_path, entries, {"rhythm": 80, "counts": 50, "delta": 100})
    assert "Against the baseline, “rhythm” is ahead of “counts”" in format_summary(results)
    results = make_results(tmp_path, entries, {"paper": 50, "counts": 52, "delta": 100})
    text = format_summary(results)
    assert "“paper” is behind “delta” (100.0%) by 50.0 points (47.0 to 53.0)" in text
    assert "and is not clearly better or worse than “counts”" in text


def test_findings_with_scores_at_chance_make_no_claim(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(10, 10), {"paper": 50, "counts": 51})
    text = format_summary(results)
    assert text.startswith("Not on this evidence")
    assert "more than 20 novels" in text
    assert "ahead" not in text
    assert "among all" not in text


def test_findings_with_tied_methods_name_them_together(tmp_path):
    accuracies = {"rhythm": 100, "hybrid": 100, "delta": 100}
    results = make_results(tmp_path, make_manifest_entries(9, 9, 9), accuracies)
    results.scored_methods[0].pairs["accuracy"] = 100
    text = format_summary(results)
    assert "“rhythm”, “hybrid” and “delta” tie for the highest score" in text
    assert "ahead" not in text
    assert "hardest" not in text


def test_headline_with_perfect_score_on_six_novels_is_uncertain(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(3, 3), {"paper": 100})
    results.scored_methods[0].p_value = 0.1
    assert format_summary(results).startswith("Perhaps")
    assert "more than 6 novels" in format_summary(results)


def test_findings_with_shared_work_count_works(tmp_path):
    entries = make_manifest_entries(9, 5)
    for entry in entries[:7]:
        entry["work"] = "saga"
    assert "more than 8 works" in format_summary(make_results(tmp_path, entries, {"paper": 50}))


def test_headline_with_only_known_errors_gives_no_answer(tmp_path):
    text = format_summary(make_results(tmp_path, make_manifest_entries(10, 10), {"r2018": 100}))
    assert text.startswith("No answer")
    assert "highest" not in text


def test_findings_across_languages_skip_methods_with_known_errors(results):
    results.cross_language_scores = pd.DataFrame(
        [("r2018", 8, 8, 100.0, 25.0), ("rhythm", 6, 8, 75.0, 25.0)],
        columns=["method", "right", "novels", "accuracy", "chance"],
    )
    assert "“rhythm” names the right author for 6 of 8 books (75.0%)" in format_findings(results)[0]


@pytest.mark.parametrize(
    ("low", "p_value", "expected"),
    [(51, 0.016, "yes"), (51, 0.017, "uncertain"), (50, 0.001, "uncertain"), (50, 0.051, "no")],
)
def test_assess_significance_corrects_for_three_methods(results, low, p_value, expected):
    method = results.scored_methods[0]
    method.pairwise = method.pairwise._replace(low=low)
    method.p_value = p_value
    assert assess_significance(results, method) == expected
