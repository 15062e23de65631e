import numpy as np
import pytest
from scipy import stats

from novel_topology.verification.background import load_shipped_background
from novel_topology.verification.scaling import FrequencyScaler, compute_expected_sqrt


def test_compute_expected_sqrt_matches_scipy_poisson():
    rates = np.array([0, 1e-5, 0.03, 1, 7.5, 49, 51, 4000])
    counts = np.arange(6000)
    expected = stats.poisson.pmf(counts, rates[:, None]) @ np.sqrt(counts)
    assert compute_expected_sqrt(rates) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("length", [1000, 3000, 50_000])
def test_frequency_scaler_standardizes_background_samples_of_any_length(length):
    samples = load_shipped_background("words").samples
    rng = np.random.default_rng(0)
    rows = rng.choice(len(samples.values), 2000, p=samples.weights)
    counts = rng.poisson(length * samples.values[rows])
    z_scores = FrequencyScaler(samples).transform(counts / length, np.full(len(rows), length))
    assert np.abs(z_scores.mean(axis=0)).mean() < 0.03
    assert z_scores.std(axis=0).mean() == pytest.approx(1, abs=0.03)
