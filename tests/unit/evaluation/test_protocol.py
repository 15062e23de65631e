import pytest
from gudhi.representations import PersistenceImage
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import novel_topology as nt
from support.cross_validation import QUICK_FOLDS, load_three_novelists


@pytest.fixture
def corpus():
    return load_three_novelists()


@pytest.mark.parametrize(
    ("transformers", "min_accuracy"),
    [
        ([nt.Signatures()], 70),
        ([nt.PersistenceDiagrams(), nt.Bars(0), PersistenceImage(0.01, resolution=[2, 9])], 40),
    ],
    ids=["signatures", "persistence_images"],
)
def test_cross_validate_pairs_accepts_third_party_estimators(corpus, transformers, min_accuracy):
    model = make_pipeline(nt.Casts(), *transformers, RandomForestClassifier(20, random_state=0))
    table = nt.cross_validate_pairs(model, corpus["book"], corpus["author"], cv=QUICK_FOLDS)
    assert list(table["predictions"]) == [24, 32, 24]
    assert table["accuracy"].mean() > min_accuracy


def test_cross_validate_pairs_selects_rows_and_columns_of_distance_matrix(corpus):
    method = nt.make_method("paper")
    authors = corpus["author"].mask(corpus.index == "emma")
    distances = method[:-1].fit_transform(corpus["book"])
    classifier = KNeighborsClassifier(5, metric="precomputed", weights=lambda d: 1 / d**2)
    table = nt.cross_validate_pairs(classifier, distances, authors, cv=QUICK_FOLDS)
    expected = nt.cross_validate_pairs(method, corpus["book"], authors, cv=QUICK_FOLDS)
    assert list(table["accuracy"]) == list(expected["accuracy"])


def test_cross_validate_pairs_rejects_inputs_of_different_lengths(corpus):
    with pytest.raises(ValueError, match="22 books, 2 authors"):
        nt.cross_validate_pairs(nt.make_method("delta"), corpus["book"], "AB")
