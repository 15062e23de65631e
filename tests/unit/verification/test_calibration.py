from itertools import product

import numpy as np
import pytest
from scipy import stats

from novel_topology.verification.background import load_shipped_background
from novel_topology.verification.calibration import Trials, compute_posterior, fit_calibration
from novel_topology.verification.feature_sets import BACKGROUND_FILES


def test_fit_calibration_recovers_llr_of_two_normal_distributions():
    rng = np.random.default_rng(2)
    trial_count = 90_000
    match_mean_by_length = {1000: 1.0, 4000: 1.8, 100_000: 2.5}
    lengths = rng.choice(list(match_mean_by_length), trial_count)
    is_match = (rng.random(trial_count) < 0.2).astype(int)
    scores = rng.normal(is_match * np.vectorize(match_mean_by_length.get)(lengths))
    trials = Trials(scores, lengths, rng.random((trial_count, 2)), is_match)

    calibration = fit_calibration(trials, np.array(list(match_mean_by_length)))

    test_scores = np.array([[0.0, 1, 2]])
    covariates = np.full((3, 2), 0.5)
    for length, mean in match_mean_by_length.items():
        llrs = calibration.compute_log_likelihood_ratios(
            test_scores, np.array([length]), covariates
        )
        expected = stats.norm.logpdf(test_scores, mean) - stats.norm.logpdf(test_scores)
        assert llrs == pytest.approx(expected, abs=0.15, rel=0.06)
        medians = calibration.interpolate_percentiles(length)[:, 49]
        assert medians == pytest.approx([0, mean], abs=0.05)


def test_compute_posterior_gives_impostor_half_of_prior():
    assert compute_posterior(np.log([1, 1, 1, 1])) == pytest.approx([1 / 8] * 4 + [1 / 2])
    assert compute_posterior(np.log([6, 2])) == pytest.approx([0.6, 0.2, 0.2])


@pytest.mark.parametrize("name", BACKGROUND_FILES)
def test_shipped_llr_is_negative_at_zero_and_increases_with_score(name):
    background = load_shipped_background(name)
    lengths = np.geomspace(background.feature_set.min_words, 2e6, 20).astype(int)
    covariates = np.array(list(product([1, 0.5, 0.01], np.sqrt(1000 / lengths[[0, -1]]))))
    shape = (len(lengths), len(covariates))
    compute_llrs = background.calibration.compute_log_likelihood_ratios
    llrs_at_zero = compute_llrs(np.zeros(shape), lengths, covariates)
    llrs_at_one = compute_llrs(np.ones(shape), lengths, covariates)
    assert (llrs_at_zero < 0).all()
    assert (llrs_at_one > llrs_at_zero).all()
