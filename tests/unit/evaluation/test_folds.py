from collections import Counter
from itertools import combinations

import numpy as np

from novel_topology.evaluation.folds import make_pair_folds
from support.cross_validation import iter_folds, make_labels

PAPER_NOVEL_COUNTS = [17, 18, 8, 6, 8, 18]


def test_make_pair_folds_on_paper_corpus_gives_69000_balanced_predictions():
    prediction_count = 0
    for novel_counts in combinations(PAPER_NOVEL_COUNTS, 2):
        pair = make_labels(*novel_counts)
        fold_groups = make_pair_folds(pair, iterations=250, folds=10, seed=1)
        test_counts = Counter()
        for train, test, iteration, _ in iter_folds(fold_groups):
            sample = [*train, *test]
            assert len(set(sample)) == len(sample)
            assert np.bincount(pair.labels[sample]).tolist() == [min(novel_counts)] * 2
            test_counts.update((iteration, novel) for novel in test)
        assert set(test_counts.values()) == {1}
        prediction_count += len(test_counts)
    assert prediction_count == 69_000


def test_make_pair_folds_with_fewer_works_than_folds_leaves_one_out():
    (group,) = make_pair_folds(make_labels(3, 9), iterations=2, folds=10, seed=1)
    assert group.test.shape == (12, 1)
