import numpy as np
import pytest
from scipy import stats

from novel_topology.classification.batched import FeatureData
from novel_topology.classification.labels import build_author_labels
from novel_topology.classification.params import DiscriminantParams, ModelParams
from novel_topology.evaluation.cross_validation import predict_folds
from novel_topology.evaluation.folds import make_pair_folds
from novel_topology.evaluation.intervals import (
    compute_difference_margin,
    compute_effective_sample_size,
    compute_sign_flip_p_value,
    compute_wilson_interval,
)

DIFFERENCES = np.random.default_rng(1).normal(0.1, 0.3, 14)


def make_equal_weights(count):
    return np.full(count, 1 / count)


@pytest.mark.parametrize("correct_count", [0, 7, 20])
def test_wilson_interval_matches_scipy(correct_count):
    expected = stats.binomtest(correct_count, 20).proportion_ci(0.9, method="wilson")
    interval = compute_wilson_interval(correct_count / 20, make_equal_weights(20), 0.9)
    assert interval == pytest.approx(tuple(expected))


def test_effective_sample_size_decreases_with_class_imbalance():
    weights = build_author_labels("A" * 6 + "B" * 18).balanced_weights
    assert compute_effective_sample_size(weights) == pytest.approx(18)


def test_wilson_interval_covers_accuracy_on_new_novels():
    rng = np.random.default_rng(0)
    pair = build_author_labels("A" * 10 + "B" * 10)
    model = ModelParams(DiscriminantParams(30))
    fold_groups = make_pair_folds(pair, iterations=5, folds=10, seed=0)
    accuracies = []
    for _ in range(300):
        signatures = rng.normal(size=(20, 3)) + 0.9 * pair.labels[:, None]
        predictions = predict_folds(FeatureData(signatures=signatures), model, pair, fold_groups)
        accuracies.append(np.mean(predictions.predicted == pair.labels[predictions.novel]))
    # The mean over many corpora converges to the accuracy on new novels.
    true_accuracy = np.mean(accuracies)
    weights = make_equal_weights(20)
    intervals = [compute_wilson_interval(accuracy, weights, 0.95) for accuracy in accuracies]
    assert np.mean([low <= true_accuracy <= high for low, high in intervals]) > 0.88


def test_difference_margin_matches_t_interval_with_pseudo_count():
    low, high = stats.ttest_1samp(DIFFERENCES, 0).confidence_interval()
    pseudo_count_margin = stats.t.ppf(0.975, 13) / 14
    margin = compute_difference_margin(DIFFERENCES, make_equal_weights(14), 0.95)
    assert margin == pytest.approx(np.hypot((high - low) / 2, pseudo_count_margin))


def test_sign_flip_p_value_matches_exact_permutation_test():
    expected = stats.permutation_test(
        (DIFFERENCES,), np.mean, permutation_type="samples", n_resamples=np.inf
    )
    rng = np.random.default_rng(0)
    p_value = compute_sign_flip_p_value(DIFFERENCES, make_equal_weights(14), 20_000, rng)
    assert p_value == pytest.approx(expected.pvalue, abs=0.01)
