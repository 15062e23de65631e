import numpy as np
import pytest

from novel_topology.verification.decision import (
    Contribution,
    decide_multiple_authors,
    decide_single_author,
    weight_supporting_llrs,
)
from novel_topology.verification.feature_sets import MARKS


@pytest.mark.parametrize(
    ("probabilities", "options", "verdict", "reason"),
    [
        ([0.1, 0.75, 0.15], {}, "attributed", "closer to B"),
        ([0.1, 0.75, 0.15], {"caveat": "Beware."}, "attributed", "usually come. Beware."),
        ([0.1, 0.05, 0.85], {}, "none", "further"),
        ([0.5, 0.1, 0.4], {}, "undecided", "A, at 50%"),
        ([0.5, 0.1, 0.4], {"length": 1200}, "undecided", "too short"),
        ([0.3, 0.2, 0.01], {}, "undecided", "other candidates too"),
        ([0, 0, 0.15, 0.85], {"untested_reasons": ["C is short."]}, "undecided", "C is short."),
        ([0.99, 0, 0.01], {"outliers": ["A"]}, "undecided", "background lacks"),
    ],
)
def test_decide_single_author_applies_thresholds(probabilities, options, verdict, reason):
    options = {"basis": "words", "length": 50_000} | options
    decision = decide_single_author(["A", "B"], np.array(probabilities), **options)
    assert decision.verdict == verdict
    assert reason in decision.reason
    assert np.isnan(decision.probability) == (verdict == "undecided")


def test_decide_multiple_authors_with_two_probable_candidates_is_mixed():
    contributions = {"B": Contribution(0.25, 0.9), "A": Contribution(0.75, 0.9)}
    decision = decide_multiple_authors(contributions, basis="words")
    assert decision == ("mixed", "By its words, it is 25% by B and 75% by A.", "B; A", 0.81)


@pytest.mark.parametrize(("author", "probability"), [("B", 0.6), ("", 0.99)])
def test_decide_multiple_authors_with_improbable_author_or_impostor_is_undecided(
    author, probability
):
    contributions = {"A": Contribution(0.5, 0.99), author: Contribution(0.5, probability)}
    assert decide_multiple_authors(contributions, basis="words").verdict == "undecided"


def test_weight_supporting_llrs_scales_and_clips():
    weighted_llrs = weight_supporting_llrs(np.array([-10, 0, 1, 10]), MARKS.supporting)
    assert weighted_llrs == pytest.approx([-0.5, 0, 0.7, 2])
