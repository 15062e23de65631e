from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from novel_topology.classification.batched import FeatureData
from novel_topology.classification.frequent_words import build_word_matrix
from novel_topology.classification.params import (
    DiscriminantParams,
    FeatureParams,
    ModelParams,
    NeighborParams,
)
from novel_topology.evaluation.cross_validation import compute_permutation_p_value, predict_folds
from novel_topology.evaluation.folds import make_pair_folds
from support.cross_validation import iter_folds, make_labels, make_word_counts

NEIGHBORS = NeighborParams(count=5, power=2)


def make_oracle(metric):
    return KNeighborsClassifier(5, metric=metric, weights=lambda distances: 1 / distances**2)


def list_predictions(predictions):
    return list(zip(*predictions, strict=True))


def test_predict_folds_with_distances_matches_scikit_learn():
    pair = make_labels(9, 14)
    points = np.random.default_rng(0).random((23, 3))
    distances = cdist(points, points)
    fold_groups = make_pair_folds(pair, iterations=15, folds=10, seed=3)
    expected = []
    for train, test, iteration, fold in iter_folds(fold_groups):
        oracle = make_oracle("precomputed").fit(distances[np.ix_(train, train)], pair.labels[train])
        labels = oracle.predict(distances[np.ix_(test, train)])
        expected += [(iteration, fold, *item) for item in zip(test, labels, strict=True)]
    predictions = predict_folds(FeatureData(distances), ModelParams(NEIGHBORS), pair, fold_groups)
    assert list_predictions(predictions) == sorted(expected)


@pytest.mark.parametrize(
    ("metric", "oracle_metric"), [("cosine", "cosine"), ("burrows", "cityblock")]
)
@pytest.mark.parametrize("word_count", [8, 30, 1000])
def test_predict_folds_with_words_matches_selection_in_each_fold(metric, oracle_metric, word_count):
    pair = make_labels(6, 8)
    counts = make_word_counts(np.random.default_rng(word_count), 14)
    fold_groups = make_pair_folds(pair, iterations=4, folds=5, seed=0)
    expected = []
    for train, test, iteration, fold in iter_folds(fold_groups):
        totals = sum((counts[row] for row in train), Counter())
        words = sorted(totals, key=lambda word: (-totals[word], word))[:word_count]
        frequencies = np.array([[row[word] / row.total() for word in words] for row in counts])
        scores = StandardScaler().fit(frequencies[train]).transform(frequencies)
        oracle = make_oracle(oracle_metric).fit(scores[train], pair.labels[train])
        labels = oracle.predict(scores[test])
        expected += [(iteration, fold, *item) for item in zip(test, labels, strict=True)]
    data = FeatureData(words=build_word_matrix(counts)[0])
    model = ModelParams(NEIGHBORS, FeatureParams(word_count, metric))
    assert list_predictions(predict_folds(data, model, pair, fold_groups)) == sorted(expected)


def test_permutation_p_value_is_uniform_without_signal_and_minimal_with_signal():
    rng = np.random.default_rng(2)
    labeled = make_labels(5, 12, 7)
    model = ModelParams(DiscriminantParams(30))

    def simulate_p_value(effect_size):
        signatures = rng.normal(size=(24, 3)) + effect_size * labeled.labels[:, None]
        data = FeatureData(signatures=signatures)
        return compute_permutation_p_value(data, model, labeled, permutations=19, folds=4, seed=0)

    null_p_values = np.array([simulate_p_value(0) for _ in range(120)])
    assert np.mean(null_p_values <= 0.1) < 0.17
    assert 0.45 < null_p_values.mean() < 0.62
    assert simulate_p_value(5) == 0.05
