"""Books of one hold-out unit share a fold, and count once in intervals and tests."""

from collections import defaultdict

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import novel_topology as nt
from novel_topology.classification.batched import FeatureData
from novel_topology.classification.labels import build_author_labels
from novel_topology.classification.params import ModelParams, NeighborParams
from novel_topology.evaluation.cross_validation import compute_permutation_p_value
from novel_topology.evaluation.folds import make_all_author_folds, make_pair_folds

MODEL = ModelParams(NeighborParams(5, 2))


@pytest.mark.parametrize("make_folds", [make_pair_folds, make_all_author_folds])
@pytest.mark.parametrize("seed", range(10))
def test_folds_never_split_a_work(make_folds, seed):
    rng = np.random.default_rng(seed)
    works = np.r_[np.arange(12), rng.integers(0, 12, 20)]
    # A tenth of the books have a different author than the rest of their work.
    authors = np.array(["A", "B"])[(works % 2) ^ (rng.random(32) < 0.1)].tolist()
    labels = build_author_labels(authors, works.tolist())
    test_books_by_iteration = defaultdict(list)
    for batch in make_folds(labels, iterations=3, folds=5, seed=seed):
        for train, test, iteration, _ in zip(*batch, strict=True):
            assert set(works[train]).isdisjoint(works[test])
            test_books_by_iteration[iteration] += test.tolist()

    expected_counts = list(labels.work_counts)
    if make_folds is make_pair_folds:
        expected_counts = [min(expected_counts)] * 2
    assert len(test_books_by_iteration) == 3
    for books in test_books_by_iteration.values():
        test_units = np.unique(labels.units[books])
        assert len(set(books)) == len(books) == np.isin(labels.units, test_units).sum()
        assert list(np.bincount(labels.unit_labels[test_units])) == expected_counts


def test_permutation_test_with_random_authors_is_significant_only_if_works_are_split():
    rng = np.random.default_rng(0)
    works = np.repeat(np.arange(9), 4)
    authors = [f"A{work % 3}" for work in works]
    p_values = defaultdict(list)
    for _ in range(40):
        points = rng.normal(size=(9, 5))[works] + 0.05 * rng.normal(size=(36, 5))
        for unit_name, units in (("book", None), ("work", works.tolist())):
            labels = build_author_labels(authors, units)
            p_value = compute_permutation_p_value(
                FeatureData(signatures=points), MODEL, labels, permutations=19, folds=10, seed=0
            )
            p_values[unit_name].append(p_value)
    assert max(p_values["book"]) == 0.05
    assert np.mean(np.array(p_values["work"]) <= 0.05) < 0.15


def test_permutation_test_with_random_genres_is_significant_only_if_authors_are_split():
    rejection_counts = {"author": 0, "book": 0}
    for seed in range(200):
        rng = np.random.default_rng(seed)
        authors = np.repeat(np.arange(10), rng.integers(2, 7, 10))
        # Each author's books form a tight cluster, so one book predicts the others' genre.
        points = 5 * rng.normal(size=(10, 6))[authors] + rng.normal(size=(len(authors), 6))
        features = FeatureData(cdist(points, points))
        genres = ["ab"[author % 2] for author in authors]
        for unit_name, units in (("author", authors.tolist()), ("book", None)):
            labels = build_author_labels(genres, units)
            p_value = compute_permutation_p_value(
                features, MODEL, labels, permutations=39, folds=10, seed=seed
            )
            rejection_counts[unit_name] += p_value <= 0.05
    # A valid test rejects 5% of the cases, which is three standard errors below this bound.
    assert rejection_counts["author"] <= 19
    assert rejection_counts["book"] >= 190


def test_cross_validate_pairs_with_copies_of_a_work_gives_same_interval():
    points = np.random.default_rng(1).normal(size=(8, 3))
    points[4:] += 9
    authors = list("AAAABBBB")
    model = nt.make_method("counts")[-2:]
    cv = nt.BalancedFolds(iterations=5)
    expected = nt.cross_validate_pairs(model, points, authors, cv=cv)

    indices = [0, 0, 0, 0, *range(8), 7]
    repeated_authors = [authors[index] for index in indices]
    actual = nt.cross_validate_pairs(model, points[indices], repeated_authors, works=indices, cv=cv)
    columns = ["accuracy", "low", "high", "works_a", "works_b", "folds"]
    assert actual[columns].equals(expected[columns])
