from collections import Counter

import numpy as np
import pytest
from faststylometry import Corpus, calculate_burrows_delta

import novel_topology as nt
from novel_topology.classification.batched import (
    BatchedClassifier,
    FeatureData,
    compute_novel_distances,
)
from novel_topology.classification.frequent_words import build_word_matrix
from novel_topology.classification.params import DiscriminantParams, FeatureParams
from support.cross_validation import make_word_counts
from support.workflow import STORIES


def test_fit_ignores_features_of_other_test_novels():
    rng = np.random.default_rng(0)
    word_counts = make_word_counts(rng, 10)
    signatures = rng.random((10, 3))
    train = np.arange(8)[None]
    test = np.array([[8, 9]])

    def predict_first_test_novel():
        data = FeatureData(signatures=signatures, words=build_word_matrix(word_counts)[0])
        classifier = BatchedClassifier(data, FeatureParams(9), np.arange(10), [train])
        compute_support = classifier.fit(DiscriminantParams(9), train, test, np.full(2, 4))
        return compute_support(np.array([[0, 1] * 4]))[0, 0]

    expected = predict_first_test_novel()
    word_counts[9] = Counter({"w199": 10**6, "new": 10**6})
    signatures[9] = 1e6
    assert predict_first_test_novel() == pytest.approx(expected, abs=1e-12)


def test_compute_novel_distances_with_burrows_matches_faststylometry():
    counts = [Counter(nt.read_book(path).words) for path in sorted(STORIES.glob("*/*.txt"))]
    totals = [total for _, total in sum(counts[:5], Counter()).most_common()]
    # faststylometry breaks ties differently, so the cutoff is chosen where there is none.
    word_count = next(size for size in range(20, 40) if totals[size - 1] > totals[size])
    tokens = [list(novel_counts.elements()) for novel_counts in counts]
    train = Corpus(list("abcde"), list("abcde"), tokens[:5])
    test = Corpus(["f"], ["f"], tokens[5:])
    expected = calculate_burrows_delta(train, test, word_count, tok_match_pattern="")

    data = FeatureData(words=build_word_matrix(counts)[0])
    distances = compute_novel_distances(data, FeatureParams(word_count, "burrows"), 6, np.arange(5))
    # faststylometry's standard deviation divides by n - 1, which scales all distances equally.
    assert distances[5, :5] * (4 / 5) ** 0.5 == pytest.approx(expected.to_numpy()[:, 0], abs=1e-12)
