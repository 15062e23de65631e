import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

import novel_topology as nt
from support.cross_validation import QUICK_FOLDS, load_three_novelists


@pytest.fixture
def corpus():
    return load_three_novelists()


def test_make_method_lists_valid_names_for_unknown_name():
    with pytest.raises(ValueError, match="must be one of paper"):
        nt.make_method("rythm")


@pytest.mark.parametrize("changes", [{"classifier": "neighbors"}, {"words": "hybrid"}])
def test_make_method_rejects_reference_with_neighbors_or_words(changes):
    with pytest.raises(ValueError, match="reference=True"):
        nt.make_method(nt.METHODS["cadence"]._replace(**changes))


@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        ("cadence", "cadences__fewest"),
        ("rhythm", "casts__fewest"),
        ("paper", "casts__fewest"),
        ("hybrid", "features__shape__casts__fewest"),
    ],
)
def test_make_method_caps_fewest_at_top(name, parameter):
    settings = nt.Settings().changed({"characters.top": 3})
    assert nt.make_method(name, settings).get_params()[parameter] == 3
    assert nt.make_method(name).get_params()[parameter] == 5


@pytest.mark.parametrize("name", nt.METHODS)
def test_pickle_and_clone_preserve_predictions(corpus, name):
    train, test_books = corpus[::2], corpus["book"][1::2]
    fitted = nt.make_method(name).fit(train["book"], train["author"])
    expected = fitted.predict_proba(test_books)
    unpickled, unpickled_books = pickle.loads(pickle.dumps((fitted, test_books)))
    assert np.array_equal(unpickled.predict_proba(unpickled_books), expected)
    refitted = clone(fitted).fit(list(train["book"]), list(train["author"]))
    assert np.array_equal(refitted.predict_proba(test_books), expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", nt.METHODS)
def test_pandas_output_has_feature_names_and_preserves_predictions(corpus, name):
    train, test_books = corpus[::2], corpus["book"][1::2]
    default = nt.make_method(name).fit(train["book"], train["author"])
    method = clone(nt.make_method(name).set_output(transform="pandas"))
    features = method.fit(train["book"], train["author"])[:-1].transform(test_books)
    assert features.index.equals(test_books.index)
    assert features.columns.is_unique
    for fitted in (default, method):
        assert list(fitted[:-1].get_feature_names_out()) == list(features.columns)
    assert list(method.predict(test_books)) == list(default.predict(test_books))
    assert method.predict_proba(test_books) == pytest.approx(default.predict_proba(test_books))
    with config_context(transform_output="pandas"):
        configured = nt.make_method(name).fit(train["book"], train["author"])
        pd.testing.assert_frame_equal(configured[:-1].transform(test_books), features)


@pytest.mark.parametrize("name", nt.METHODS)
def test_pandas_output_preserves_accuracy_and_distances(corpus, name):
    default = nt.make_method(name)
    method = nt.make_method(name).set_output(transform="pandas")
    books, authors = corpus["book"], corpus["author"]
    pd.testing.assert_frame_equal(
        nt.cross_validate_pairs(method, books, authors, cv=QUICK_FOLDS),
        nt.cross_validate_pairs(default, books, authors, cv=QUICK_FOLDS),
    )
    pd.testing.assert_frame_equal(
        nt.book_distances(method, books), nt.book_distances(default, books)
    )


def test_grid_search_sets_parameters_of_first_and_last_steps(corpus):
    grid = {"casts__top": [2, 10], "classifier__prior": [1, 1000]}
    search = GridSearchCV(nt.make_method("rhythm"), grid, cv=QUICK_FOLDS, error_score="raise")
    search.fit(corpus["book"], corpus["author"])
    assert len(set(search.cv_results_["mean_test_score"])) > 2
    assert search.best_score_ > 0.6
