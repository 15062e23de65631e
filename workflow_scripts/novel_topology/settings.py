"""Every setting of an analysis, with its default and its valid range.

Importing pydantic takes a third as long as a whole per-novel job. Those jobs therefore receive
the validated values as plain `*Params` dataclasses, and never import this module.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationInfo
from pydantic.dataclasses import dataclass

# The validation context in which numbers may arrive as strings, as from a command line.
FROM_COMMAND_LINE = "from command line"
SECTION_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False)


def _reject_non_number(value: object, info: ValidationInfo) -> object:
    if isinstance(value, bool) or (isinstance(value, str) and info.context != FROM_COMMAND_LINE):
        raise ValueError("Input should be a number")
    return value


def _normalize_number(value: float) -> float:
    """Represent 1.0 as 1, so that both spellings have the same digest."""
    return int(value) if value.is_integer() else value


Integer = Annotated[int, BeforeValidator(_reject_non_number)]
Number = Annotated[float, BeforeValidator(_reject_non_number), AfterValidator(_normalize_number)]


@dataclass(frozen=True, config=SECTION_CONFIG)
class Ner:
    """The settings of named entity recognition.

    Parameters
    ----------
    model : str
        A Flair tagger or a Hugging Face token-classification checkpoint, by name or path.
    revision : str
        The model's commit. Empty selects the pinned commit if there is one, else the latest.
    mode : {"survey", "exhaustive"}
        "survey" tags a sample of each frequent candidate's contexts, "exhaustive" every sentence.
    entity : str
        The tagger's label for a character.
    names : int
        The number of names that the survey keeps, from 2 to 500.
    precision : {"fast", "float32"}
        "fast" uses bfloat16 where that cannot change the result.
    """

    model: str = "dslim/distilbert-NER"
    revision: str = ""
    mode: Literal["survey", "exhaustive"] = "survey"
    entity: str = "PER"
    names: Annotated[Integer, Field(ge=2, le=500)] = 30
    precision: Literal["fast", "float32"] = "fast"


@dataclass(frozen=True, config=SECTION_CONFIG)
class Characters:
    """The cast, and the distances within it (Eq. 3)."""

    top: Annotated[Integer, Field(ge=2, le=100)] = 10
    fewest: Annotated[Integer, Field(ge=2)] = 5
    epsilon: Annotated[Number, Field(ge=0, le=0.999)] = 0.1
    order: Annotated[Number, Field(ge=0.05, le=10)] = 0.5

    @property
    def min_names(self) -> int:
        """The number of names that a usable cast needs: `fewest`, but at most `top`."""
        return min(self.fewest, self.top)


@dataclass(frozen=True, config=SECTION_CONFIG)
class Diagrams:
    """Persistence diagrams, and the distances between them (Eq. 4)."""

    max_dimension: Annotated[Integer, Field(ge=0, le=2)] = 1
    order: Annotated[Number, Field(ge=1, le=10)] = 1
    block: Annotated[Integer, Field(ge=2)] = 500


@dataclass(frozen=True, config=SECTION_CONFIG)
class Delta:
    """The vocabulary size and the distance measure of the method `delta`."""

    words: Annotated[Integer, Field(ge=2, le=5000)] = 1000
    measure: Literal["cosine", "burrows"] = "cosine"


@dataclass(frozen=True, config=SECTION_CONFIG)
class Hybrid:
    """The vocabulary size of the method `hybrid`."""

    words: Annotated[Integer, Field(ge=1, le=5000)] = 100


@dataclass(frozen=True, config=SECTION_CONFIG)
class Discriminant:
    """The shrinkage of the discriminant's covariance, counted in novels."""

    prior: Annotated[Number, Field(ge=0.1)] = 30


@dataclass(frozen=True, config=SECTION_CONFIG)
class CrossValidation:
    """The nearest-neighbour classifier, and the folds."""

    neighbors: Annotated[Integer, Field(ge=1)] = 5
    weight_power: Annotated[Number, Field(ge=0)] = 2
    folds: Annotated[Integer, Field(ge=2)] = 10
    iterations: Annotated[Integer, Field(ge=1)] = 250
    all_author_iterations: Annotated[Integer, Field(ge=1)] = 25
    seed: Annotated[Integer, Field(ge=0)] = 2018


@dataclass(frozen=True, config=SECTION_CONFIG)
class Statistics:
    """The confidence level of intervals, and the size of permutation tests."""

    confidence: Annotated[Number, Field(ge=0.5, le=0.999)] = 0.95
    permutations: Annotated[Integer, Field(ge=19)] = 999


@dataclass(frozen=True, config=SECTION_CONFIG)
class Settings:
    """The settings of an analysis, in the sections and with the defaults of config.yaml.

    A value of the wrong type, or outside its range, raises ValueError.
    """

    ner: Ner = Ner()
    characters: Characters = Characters()
    diagrams: Diagrams = Diagrams()
    delta: Delta = Delta()
    hybrid: Hybrid = Hybrid()
    discriminant: Discriminant = Discriminant()
    cv: CrossValidation = CrossValidation()
    statistics: Statistics = Statistics()

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Return a copy with some values replaced.

        Parameters
        ----------
        changes : mapping
            The new values by dotted name, such as {"characters.top": 20}.

        Returns
        -------
        Settings
        """
        settings = self
        for name, value in changes.items():
            if name not in flatten_settings(self) or "." not in name:
                raise ValueError(f"{name!r} is not a dotted setting name such as 'characters.top'.")
            section_name, key = name.split(".")
            section = replace(getattr(settings, section_name), **{key: value})
            settings = replace(settings, **{section_name: section})
        return settings


def flatten_settings(settings: Settings) -> dict[str, object]:
    """Return every value by its dotted name, such as "cv.seed"."""
    values: dict[str, object] = {}
    for name, value in vars(settings).items():
        if hasattr(Settings, name):
            values |= {f"{name}.{key}": item for key, item in vars(value).items()}
        else:
            values[name] = value
    return values
