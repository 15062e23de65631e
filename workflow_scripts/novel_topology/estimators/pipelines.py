"""Build each method as a scikit-learn pipeline."""

from typing import Any

from sklearn.pipeline import FeatureUnion, Pipeline

from novel_topology.classification.params import DiscriminantParams, NeighborParams
from novel_topology.estimators.batching import Steps
from novel_topology.estimators.casts import Casts
from novel_topology.estimators.classifiers import (
    NeighborVote,
    ReferenceDiscriminant,
    ShrunkDiscriminant,
)
from novel_topology.estimators.diagrams import DiagramDistances, PersistenceDiagrams
from novel_topology.estimators.signatures import Cadences, Signatures
from novel_topology.estimators.words import FrequentWords
from novel_topology.estimators.z_scores import DeltaDistances, ZScores
from novel_topology.methods import METHODS, Method, PipelineSpec, build_pipeline_spec
from novel_topology.settings import Settings
from novel_topology.signatures.registry import SignatureParams
from novel_topology.topology.params import DistanceMatrixParams


def make_method(name: str | Method, settings: Settings | None = None) -> Pipeline:
    """Build a method as a scikit-learn pipeline, which takes books and their authors.

    Parameters
    ----------
    name : str or Method
        A key of `METHODS`, or a custom declaration.
    settings : Settings, optional
        By default, those of `Settings()`.

    Returns
    -------
    sklearn.pipeline.Pipeline
        Unfitted. Its last step is named "classifier".
    """
    if not isinstance(name, Method) and name not in METHODS:
        raise ValueError(f"name is {name!r}, and must be one of {', '.join(METHODS)}.")
    method = name if isinstance(name, Method) else METHODS[name]
    return build_pipeline(build_pipeline_spec(method, settings))


def build_pipeline(spec: PipelineSpec) -> Pipeline:
    """Build one pipeline step for each stage of `spec`."""
    classifier = spec.model.classifier
    if spec.matrix:
        steps = _build_diagram_steps(spec.matrix, spec.min_names)
    else:
        steps = _build_feature_steps(spec)
        if not spec.reference:
            steps.append(("scale", ZScores()))
        if isinstance(classifier, NeighborParams):
            steps.append(("distances", DeltaDistances(spec.model.features.metric)))
    return Pipeline([*steps, ("classifier", _build_classifier(spec))])


def _build_diagram_steps(params: DistanceMatrixParams, min_names: int) -> Steps:
    distances = params.diagrams.distances
    diagrams = PersistenceDiagrams(
        epsilon=distances.epsilon,
        order=distances.order,
        max_dimension=params.diagrams.max_dimension,
        errors=distances.errors,
    )
    return [
        ("casts", Casts(**vars(distances.cast), fewest=min_names)),
        ("diagrams", diagrams),
        ("distances", DiagramDistances(order=params.order, errors=params.errors)),
    ]


def _build_feature_steps(spec: PipelineSpec) -> Steps:
    steps = _build_signature_steps(spec.signature, spec.min_names) if spec.signature else []
    if not spec.model.features.words:
        return steps
    words = ("words", FrequentWords(spec.model.features.words))
    if not steps:
        return [words]
    return [("features", FeatureUnion([words, ("shape", Pipeline(steps))]))]


def _build_signature_steps(params: SignatureParams, min_names: int) -> Steps:
    options = dict(params.options) or None
    cast_options = vars(params.cast) if params.cast else {}
    if params.feature_set.is_cast_only:
        return [
            ("casts", Casts(**cast_options, fewest=min_names)),
            ("signatures", Signatures(params.name, options=options)),
        ]
    return [("cadences", Cadences(params.name, **cast_options, fewest=min_names, options=options))]


def _build_classifier(spec: PipelineSpec) -> Any:
    params = spec.model.classifier
    if spec.reference:
        if not isinstance(params, DiscriminantParams) or spec.model.features.words:
            raise ValueError(
                "A method with reference=True must have classifier='discriminant' and words=''."
            )
        return ReferenceDiscriminant(params.prior)
    if isinstance(params, NeighborParams):
        return NeighborVote(params.count, power=params.power)
    assert isinstance(params, DiscriminantParams)
    return ShrunkDiscriminant(params.prior)
