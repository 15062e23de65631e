"""The estimates of a run's progress."""

from collections import Counter

import pytest

from orchestration.console.eta import EtaEstimator, format_duration


def test_compute_estimate_follows_slow_rule_and_fraction_never_decreases():
    durations = {"clean_text": 0.5, "tag_mentions": 20, "diagrams": 0.5}
    rules = [rule for rule in durations for _ in range(50)]
    estimator = EtaEstimator(Counter(rules), 0)
    now = 0
    fractions = []
    for job_id, rule in enumerate(rules):
        estimator.start_job(job_id, rule, now)
        now += durations[rule]
        estimator.finish_job(job_id, now)
        estimate = estimator.compute_estimate(now)
        fractions.append(estimate.fraction)
        if 50 <= job_id < 90:
            expected = sum(map(durations.get, rules[job_id + 1 :]))
            assert estimate.remaining_seconds == pytest.approx(expected, rel=0.15)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


@pytest.mark.parametrize(
    ("seconds", "expected"), [(0.1, "1 s"), (99, "99 s"), (100, "2 min"), (3900, "1 h 5 min")]
)
def test_format_duration_selects_unit_by_magnitude(seconds, expected):
    assert format_duration(seconds) == expected
