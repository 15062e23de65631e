"""The parameters of everything that is fitted inside a training fold."""

from dataclasses import dataclass
from typing import Literal

Metric = Literal["cosine", "burrows", "euclidean"]


class ClassifierParams:
    """The base class of each classifier's parameters."""


@dataclass(frozen=True)
class NeighborParams(ClassifierParams):
    """The nearest `count` novels vote, with weights 1 / distance ** `power`."""

    count: int
    power: float


@dataclass(frozen=True)
class DiscriminantParams(ClassifierParams):
    """The covariance is shrunk towards the identity, with the weight of `prior` novels."""

    prior: float


@dataclass(frozen=True)
class FeatureParams:
    """The number of frequent words that each fold selects, and the metric between z-scores."""

    words: int = 0
    metric: Metric = "euclidean"


@dataclass(frozen=True)
class ModelParams:
    """A classifier, and the preparation of its features."""

    classifier: ClassifierParams
    features: FeatureParams = FeatureParams()
