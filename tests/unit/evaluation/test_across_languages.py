import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from novel_topology.classification.batched import FeatureData
from novel_topology.classification.params import ModelParams, NeighborParams
from novel_topology.evaluation.across_languages import (
    BOOK_COLUMNS,
    attribute_across_languages,
    score_across_languages,
)
from support.cross_validation import make_bilingual_entries

NEAREST_NEIGHBOR = ModelParams(NeighborParams(count=1, power=2))
NOVELS = make_bilingual_entries()


def test_attribute_across_languages_trains_on_other_works_in_other_languages():
    points = np.random.default_rng(0).normal(size=(len(NOVELS), 3))
    authors = np.array([novel.author for novel in NOVELS])
    table = attribute_across_languages(NOVELS, FeatureData(cdist(points, points)), NEAREST_NEIGHBOR)
    assert table["novel"].tolist() == [novel.id for novel in NOVELS[:24]]
    for point, novel, row in zip(points[:24], NOVELS[:24], table.itertuples(), strict=True):
        is_train = [
            other.language != novel.language and other.work != novel.work for other in NOVELS
        ]
        oracle = KNeighborsClassifier(1).fit(points[is_train], authors[is_train])
        assert row.predicted == oracle.predict([point])[0]
        assert row.candidates == len(oracle.classes_)


def test_attribute_across_languages_with_one_language_returns_empty_table():
    english = [novel for novel in NOVELS if novel.language == "en"]
    table = attribute_across_languages(english, FeatureData(), NEAREST_NEIGHBOR)
    assert table.empty
    assert list(table) == BOOK_COLUMNS


def test_score_across_languages_gives_no_credit_for_matching_work_or_language():
    def get_distance(first, second):
        if first.work == second.work:
            return 0.0
        if first.language == second.language:
            return 1.0
        return 3.0 if first.author == second.author else 2.0

    distances = np.array([[get_distance(first, second) for second in NOVELS] for first in NOVELS])
    table = attribute_across_languages(NOVELS, FeatureData(distances), NEAREST_NEIGHBOR)
    (row,) = score_across_languages({"method": table}, 0.95).itertuples()
    assert (row.accuracy, row.novels) == (0, 24)
    assert row.chance == pytest.approx(100 * (1 / 3 + 1 / 4) / 2, abs=0.01)
    # Wilson's upper bound for 0 correct of 12 works.
    assert row.high == pytest.approx(100 * 1.96**2 / (12 + 1.96**2), abs=0.01)
