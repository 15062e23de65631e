"""The declaration of each feature set that the verifier compares.

No other module depends on a feature set's name. To add one, declare it in
`VERIFIER_FEATURE_SETS`, and build its background with the rule `background`.

Planning imports this module, so it must not import NumPy.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from novel_topology.methods import METHODS, Method, build_pipeline_spec
from novel_topology.signatures.registry import FEATURE_SETS, SignatureParams


@dataclass(frozen=True)
class TermFrequencies:
    """Relative frequencies of a background's vocabulary, standardized by `FrequencyScaler`.

    Attributes
    ----------
    counts_attribute : str
        The attribute of `Book` that maps each term to its count.
    vocabulary_size : int
        The maximum number of terms in a background.
    """

    counts_attribute: str
    vocabulary_size: int


@dataclass(frozen=True)
class Signature:
    """A vector from `novel_topology.signatures`, standardized by `WhiteningScaler`.

    Attributes
    ----------
    method : Method
        Its `signature` names the library's feature set, and it selects the cast.
    parts : tuple of str
        The parts of that feature set to use. By default all are used.
    format_feature_name : callable
        Converts a column name of the feature set to its label in the evidence table.
    missing_part_reason : str
        Follows the title of a book that lacks a part, in the verdict's reason.
    """

    method: Method
    parts: tuple[str, ...] = ()
    format_feature_name: Callable[[str], str] = str
    missing_part_reason: str = "lacks some of the features that are compared."

    @cached_property
    def params(self) -> SignatureParams:
        """The argument of `compute_signatures`. Backgrounds assume the default settings."""
        method = self.method
        if self.parts:
            method = method._replace(options=(*method.options, ("use", self.parts)))
        params = build_pipeline_spec(method).signature
        if params is None:
            raise ValueError(f"method is {method.description!r}, and must have a signature.")
        return params


@dataclass(frozen=True)
class SupportingEvidence:
    """How a feature set adds to the log-likelihood ratio (LLR) of a primary feature set.

    Attributes
    ----------
    label : str
        Its name in the column `basis`, as in "words and cadence".
    weight : float
        The factor of its LLR, which is below 1 if it is correlated with the primary feature set.
    min_llr, max_llr : float
        The bounds of the weighted LLR.
    """

    label: str
    weight: float
    min_llr: float
    max_llr: float

    @property
    def score_column(self) -> str:
        """The column of its score in the candidates table, if `TABLE_COLUMNS` lists it."""
        return f"{self.label}_score"


@dataclass(frozen=True, eq=False)
class VerifierFeatureSet:
    """The declaration of a feature set that the verifier compares.

    Attributes
    ----------
    name : str
        Its name in the column `basis`, in sentences, and in a saved background.
    source : TermFrequencies or Signature
        How the features are extracted and standardized.
    backgrounds : mapping of str to tuple of str
        The languages of each shipped background, by the stem of its file. A background in two
        languages compares a book in one with known books in the other.
    min_words : int
        The length of the shortest text that can be compared.
    evidence_kind : str
        The value of the column `kind` in the evidence table.
    rate_exponent : int
        The power that converts a feature to the non-negative rate that the evidence table shows.
    max_probability : float
        The highest probability of a verdict. The calibration has too few authors to support more.
    damping : float
        See `ImpostorCohort`. Infinity disables it.
    outlier_feature_count : int
        The number of leading features that test whether a candidate is an outlier of the
        background. With 0, no candidate is.
    supports_segmentation : bool
        Whether passages are scored, to find changes of author. The features must be words.
    attribution_caveat : str
        A sentence that is added to the reason of each attribution.
    supporting : SupportingEvidence, optional
        If set, it never decides alone, and adds to the shipped primary background of the same
        languages. Otherwise it is primary: for each language or pair, the first declared is used.
    """

    name: str
    source: TermFrequencies | Signature
    backgrounds: Mapping[str, tuple[str, ...]]
    min_words: int
    evidence_kind: str
    rate_exponent: int = 1
    max_probability: float = 0.95
    damping: float = math.inf
    outlier_feature_count: int = 0
    supports_segmentation: bool = False
    attribution_caveat: str = ""
    supporting: SupportingEvidence | None = None


def _format_scale_name(column: str) -> str:
    """Convert "between_questions_1024" to "between questions, about 1,024 long"."""
    barcode, _, length = column.rpartition("_")
    return f"{barcode.replace('_', ' ')}, about {int(length):,} long"


WORDS = VerifierFeatureSet(
    name="words",
    source=TermFrequencies("words", vocabulary_size=4000),
    backgrounds={"words": ("en",)},
    min_words=900,
    evidence_kind="word",
    max_probability=0.99,
    damping=0.4,
    outlier_feature_count=300,
    supports_segmentation=True,
)

_CADENCE = FEATURE_SETS[METHODS["cadence"].signature]

MARKS = VerifierFeatureSet(
    name="marks",
    source=Signature(
        METHODS["cadence"],
        # Within a language the names add nothing to the words, so no book has to be tagged.
        parts=tuple(part for part in _CADENCE.parts if part != _CADENCE.cast_part),
        format_feature_name=_format_scale_name,
    ),
    backgrounds={"marks": ("en",)},
    min_words=15_000,
    evidence_kind="scale",
    rate_exponent=2,
    # An editor is more likely to remove a similarity than to create one, hence the asymmetry.
    supporting=SupportingEvidence("cadence", weight=0.7, min_llr=-0.5, max_llr=2.0),
)

CADENCE = VerifierFeatureSet(
    name="cadence",
    source=Signature(
        METHODS["cadence"],
        format_feature_name=_format_scale_name,
        missing_part_reason=(
            "lacks a cast or paragraphs, and a verdict across languages needs both."
        ),
    ),
    backgrounds={"cadence": ("en", "fr")},
    min_words=15_000,
    evidence_kind="scale",
    rate_exponent=2,
    attribution_caveat="Across languages, a similar author can be mistaken for the true one.",
)

VERIFIER_FEATURE_SETS = {feature_set.name: feature_set for feature_set in (WORDS, MARKS, CADENCE)}


class ShippedBackground(NamedTuple):
    """An entry of a feature set's `backgrounds`."""

    name: str
    feature_set: VerifierFeatureSet
    languages: frozenset[str]


def iter_shipped_backgrounds() -> Iterator[ShippedBackground]:
    """Yield every shipped background, in the order of the declarations."""
    for feature_set in VERIFIER_FEATURE_SETS.values():
        for name, languages in feature_set.backgrounds.items():
            yield ShippedBackground(name, feature_set, frozenset(languages))


def get_background_file(name: str) -> str:
    """Return the path of a shipped background, relative to resources/."""
    return f"background/{name}.npz"


BACKGROUND_FILES = {
    shipped.name: get_background_file(shipped.name) for shipped in iter_shipped_backgrounds()
}
