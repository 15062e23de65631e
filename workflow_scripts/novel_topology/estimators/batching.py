"""Convert a pipeline of this package's estimators into the input of the batched kernels.

The conversion reads the steps, not the method's name, so it respects `set_params`. Types must match
exactly, since a subclass may compute something else.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.utils import check_array

from novel_topology.classification.batched import FeatureData
from novel_topology.classification.frequent_words import build_word_matrix
from novel_topology.classification.params import FeatureParams, Metric, ModelParams
from novel_topology.corpus.book import Book
from novel_topology.estimators.base import StatelessTransformer, check_item_types
from novel_topology.estimators.classifiers import (
    NeighborVote,
    ReferenceDiscriminant,
    ShrunkDiscriminant,
)
from novel_topology.estimators.diagrams import DiagramDistances
from novel_topology.estimators.words import FrequentWords, check_single_language
from novel_topology.estimators.z_scores import DeltaDistances, ZScores
from novel_topology.signatures.reference import read_reference
from novel_topology.types import Floats

type Steps = list[tuple[str, Any]]


class BatchedModel(NamedTuple):
    """The input of `predict_folds` that is equivalent to a pipeline and its input."""

    data: FeatureData
    params: ModelParams


def apply_stateless_steps(estimator: Any, X: Any) -> tuple[Steps, Any]:
    """Apply an estimator's leading stateless steps. Return the remaining steps and their input."""
    steps = list(estimator.steps) if isinstance(estimator, Pipeline) else [("model", estimator)]
    while steps and isinstance(steps[0][1], StatelessTransformer):
        _, transformer = steps.pop(0)
        X = transformer.transform(X)
    return steps, X


def convert_to_batched(steps: Steps, X: Any, authors: Iterable[str] = ()) -> BatchedModel | None:
    """Convert the result of `apply_stateless_steps` for the batched kernels.

    Parameters
    ----------
    steps : list of (str, estimator)
    X : sequence or array
        The input of the first step, with one item for each novel.
    authors : iterable of str
        The authors to exclude from a reference, in addition to those of any book in `X`.

    Returns
    -------
    BatchedModel or None
        None if no kernel is equivalent to `steps`.
    """
    estimators = [estimator for _, estimator in steps]
    types = [type(estimator) for estimator in estimators]
    if types == [DiagramDistances, NeighborVote]:
        distances, classifier = estimators
        data = FeatureData(distances=np.asarray(clone(distances).fit_transform(X)))
        return BatchedModel(data, ModelParams(classifier.get_classifier_params()))
    if types == [ReferenceDiscriminant]:
        signatures = _check_signatures(X)
        moments = read_reference().exclude_authors(authors, signatures).estimate_moments()
        data = FeatureData(signatures=signatures, reference=moments)
        return BatchedModel(data, ModelParams(estimators[0].get_classifier_params()))
    if types[-2:] == [ZScores, ShrunkDiscriminant]:
        *extractors, _, classifier = estimators
        return _convert_standardized_model(extractors, X, classifier, FeatureParams.metric)
    if types[-3:] == [ZScores, DeltaDistances, NeighborVote]:
        *extractors, _, distances, classifier = estimators
        return _convert_standardized_model(extractors, X, classifier, distances.get_metric())
    return None


def _convert_standardized_model(
    extractors: list[Any], X: Any, classifier: NeighborVote | ShrunkDiscriminant, metric: Metric
) -> BatchedModel | None:
    """Convert a classifier of z-scores. `extractors` are the steps before `ZScores`."""
    types = [type(extractor) for extractor in extractors]
    if not types:
        word_count = 0
        data = FeatureData(signatures=_check_signatures(X))
    elif types == [FrequentWords]:
        word_count = extractors[0].get_word_count()
        data = FeatureData(words=_build_book_word_matrix(X))
    elif types == [FeatureUnion] and _is_words_and_signatures(extractors[0]):
        (_, words), (_, signature_pipeline) = extractors[0].transformer_list
        word_count = words.get_word_count()
        _, signatures = apply_stateless_steps(signature_pipeline, X)
        data = FeatureData(
            signatures=_check_signatures(signatures), words=_build_book_word_matrix(X)
        )
    else:
        return None
    features = FeatureParams(word_count, metric)
    return BatchedModel(data, ModelParams(classifier.get_classifier_params(), features))


def _is_words_and_signatures(union: FeatureUnion) -> bool:
    """Return whether `union` is an unweighted `FrequentWords` and a stateless pipeline."""
    if union.transformer_weights or len(union.transformer_list) != 2:
        return False
    (_, first), (_, second) = union.transformer_list
    if type(first) is not FrequentWords or not isinstance(second, Pipeline):
        return False
    return all(isinstance(step, StatelessTransformer) for _, step in second.steps)


def _build_book_word_matrix(X: Any) -> Any:
    books = check_item_types(Book, X)
    check_single_language(books)
    matrix, _ = build_word_matrix(book.words for book in books)
    return matrix


def _check_signatures(X: Any) -> Floats:
    return np.asarray(check_array(X, dtype=np.float64, ensure_all_finite="allow-nan"))
