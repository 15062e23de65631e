"""The declaration of each feature set: which parts of a book its module reads.

A feature set is a module of this package with a function `signature`, which returns one vector
for a book, and a function `columns`, which names its entries and is optional if the module reads
only the cast. The rules, the pipelines, the batched evaluation and the verifier all take its
inputs from `FEATURE_SETS`.
"""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from novel_topology.topology.params import CastParams

# What a book must have for a method to score it.
Need = Literal["cast", "words", "marks"]
Input = Literal["cast", "length", "words", "marks"]
CADENCE_PARTS = ("sentences", "paragraphs", "questions", "speech", "pauses", "names")


@dataclass(frozen=True)
class FeatureSet:
    """What a feature set's module reads.

    Attributes
    ----------
    inputs : tuple of {"cast", "length", "words", "marks"}
        The positional arguments of the module's `signature`. "cast" is each character's sorted
        positions, and the others are the attributes of `Book` with those names.
    cast_size : int
        A fixed size of the cast. With 0 it follows the setting `characters.top`.
    parts : tuple of str
        The groups of features that a book may lack. If there are any, `signature` takes the
        available ones as `use`, and returns NaN for the others. With the input "marks", a part
        that `find_missing_parts` reports is unavailable.
    cast_part : str
        The part that reads the cast. If it is named, a book is scored even without a cast.
    """

    inputs: tuple[Input, ...] = ("cast", "length")
    cast_size: int = 0
    parts: tuple[str, ...] = ()
    cast_part: str = ""

    def __post_init__(self) -> None:
        if not self.inputs or not set(self.inputs) <= set(get_args(Input)):
            raise ValueError(
                f"inputs is {self.inputs!r}, and must list some of {', '.join(get_args(Input))}."
            )
        if self.cast_part and (self.cast_part not in self.parts or "cast" not in self.inputs):
            raise ValueError(
                f"cast_part is {self.cast_part!r}, so parts must list it, and inputs 'cast'."
            )

    @property
    def needs(self) -> tuple[Need, ...]:
        """The inputs without which a book has no signature."""
        required = set(self.inputs)
        if self.cast_part:
            required.remove("cast")
        return tuple(need for need in get_args(Need) if need in required)

    @property
    def is_cast_only(self) -> bool:
        """Whether a `Cast` holds all of the inputs, and no part is optional."""
        return self.inputs == ("cast", "length") and not self.parts


FEATURE_SETS = {
    "rhythm": FeatureSet(),
    "counts": FeatureSet(),
    "cadence": FeatureSet(("cast", "marks"), cast_size=30, parts=CADENCE_PARTS, cast_part="names"),
    "plain": FeatureSet(("marks",), parts=CADENCE_PARTS),
}


def get_feature_set(name: str) -> FeatureSet:
    """Return a declaration. A module that is not registered reads the cast and the length."""
    return FEATURE_SETS.get(name, FeatureSet())


@dataclass(frozen=True)
class SignatureParams:
    """One use of a feature set. `make_signature_params` fills it in from the declaration."""

    name: str
    cast: CastParams | None = None
    options: tuple[tuple[str, object], ...] = ()
    min_names: int = 0
    """A book with fewer names lacks the feature set's `cast_part`."""

    @property
    def feature_set(self) -> FeatureSet:
        """The declaration of the feature set `name`."""
        return get_feature_set(self.name)


def make_signature_params(
    name: str, cast: CastParams, *, min_names: int, options: tuple[tuple[str, object], ...] = ()
) -> SignatureParams:
    """Keep only the parameters that affect this feature set, so that others rerun nothing.

    Parameters
    ----------
    name : str
        The feature set's module.
    cast : CastParams
        The cast that the settings and the method select.
    min_names : int
        The number of names that a usable cast needs.
    options : tuple of (str, object)
        Keyword arguments of the module's `signature`.

    Returns
    -------
    SignatureParams
    """
    feature_set = get_feature_set(name)
    if "cast" not in feature_set.inputs:
        return SignatureParams(name, options=options)
    cast = replace(cast, top=feature_set.cast_size or cast.top)
    return SignatureParams(name, cast, options, min_names if feature_set.cast_part else 0)
