import pickle

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import novel_topology as nt
from novel_topology.classification.params import FeatureParams, ModelParams, NeighborParams
from novel_topology.estimators.batching import apply_stateless_steps, convert_to_batched
from support.cross_validation import QUICK_FOLDS, load_three_novelists


@pytest.fixture
def corpus():
    return load_three_novelists()


@pytest.fixture
def pair(corpus):
    return corpus[corpus["author"] != "Jane Austen"]


def convert_pipeline(pipeline, books):
    return convert_to_batched(*apply_stateless_steps(pipeline, books))


@pytest.mark.parametrize("name", nt.METHODS)
def test_batched_accuracy_matches_cross_val_score(pair, name):
    method, books, authors = nt.make_method(name), pair["book"], pair["author"]
    assert convert_pipeline(method, books[:2]) is not None
    (accuracy,) = nt.cross_validate_pairs(method, books, authors, cv=QUICK_FOLDS)["accuracy"]
    scores = cross_val_score(method, books, authors, cv=QUICK_FOLDS)
    assert accuracy == pytest.approx(100 * scores.mean(), abs=0.006)


@pytest.mark.parametrize("name", ["paper", "delta", "hybrid"])
def test_unbatched_pipeline_with_identity_step_gives_same_table(corpus, name):
    method, books, authors = nt.make_method(name), corpus["book"], corpus["author"]
    *transformers, classifier = method.steps
    unbatched = Pipeline([*transformers, ("identity", FunctionTransformer()), classifier])
    assert convert_pipeline(unbatched, books[:2]) is None
    pd.testing.assert_frame_equal(
        nt.cross_validate_pairs(unbatched, books, authors, cv=QUICK_FOLDS),
        nt.cross_validate_pairs(method, books, authors, cv=QUICK_FOLDS),
    )


def test_unbatched_nested_reference_discriminant_gives_same_table(pair):
    books, authors, cv = pair["book"], pair["author"], nt.BalancedFolds(iterations=1, folds=4)
    method = pickle.loads(pickle.dumps(clone(nt.make_method("cadence"))))
    nested = Pipeline([method.steps[0], ("inner", Pipeline(method.steps[1:]))])
    assert convert_pipeline(method, books[:2]) is not None
    assert convert_pipeline(nested, books[:2]) is None
    expected = nt.cross_validate_pairs(method, books, authors, cv=cv)
    assert nt.cross_validate_pairs(nested, books, authors, cv=cv).equals(expected)
    fitted = pickle.loads(pickle.dumps(method.fit(books[1:], authors[1:])))
    assert fitted.predict(books[:1]).tolist() == [authors.iloc[0]]


def test_convert_to_batched_respects_set_params(corpus):
    method = nt.make_method("delta").set_params(
        words__words=7, distances__metric="burrows", classifier__neighbors=1
    )
    expected = ModelParams(NeighborParams(1, 2), FeatureParams(7, "burrows"))
    assert convert_pipeline(method, corpus["book"][:2]).params == expected


@pytest.mark.parametrize(
    "params",
    [
        {"scale": StandardScaler()},
        {"features__transformer_weights": {"words": 2}},
        {"features__words": "drop"},
        {"features__shape__signatures": FunctionTransformer()},
    ],
)
def test_convert_to_batched_returns_none_without_equivalent_kernel(corpus, params):
    method = nt.make_method("hybrid").set_params(**params)
    assert convert_pipeline(method, corpus["book"][:2]) is None
    with pytest.raises(ValueError, match="must be a pipeline from make_method"):
        nt.book_distances(method, corpus["book"][:2])
