import pytest
from sklearn import config_context
from sklearn.model_selection import GridSearchCV, cross_val_score

import novel_topology as nt
from support.cross_validation import QUICK_FOLDS, load_three_novelists


@pytest.mark.parametrize("has_groups", [False, True])
def test_balanced_folds_give_equal_scores_under_metadata_routing(has_groups):
    corpus = load_three_novelists()
    method, books, authors = nt.make_method("counts"), corpus["book"], corpus["author"]
    groups = [f"{author} {index // 2}" for index, author in enumerate(authors)]
    params = {"groups": groups} if has_groups else {}
    expected = cross_val_score(method, books, authors, cv=QUICK_FOLDS, **params)
    if has_groups:
        assert list(expected) != list(cross_val_score(method, books, authors, cv=QUICK_FOLDS))
    with config_context(enable_metadata_routing=True):
        scores = cross_val_score(method, books, authors, cv=QUICK_FOLDS, params=params)
        search = GridSearchCV(method, {}, cv=QUICK_FOLDS).fit(books, authors, **params)
    assert list(scores) == list(expected)
    assert search.best_score_ == pytest.approx(expected.mean())


def test_balanced_folds_reject_single_fold():
    with pytest.raises(ValueError, match=r"folds\n.*greater than or equal to 2.*input_value=1"):
        nt.BalancedFolds(folds=1)


def test_split_names_author_with_too_few_works():
    with pytest.raises(ValueError, match=r"B \(2\)"):
        next(QUICK_FOLDS.split(range(22), ["A"] * 20 + ["B"] * 2))
