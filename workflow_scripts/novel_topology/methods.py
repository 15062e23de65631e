"""The declaration of each method, and the pipeline that it specifies under given settings.

`build_pipeline_spec` is the only function that interprets a `Method`. The rules, the
scikit-learn pipelines, the batched evaluation and the verifier all read its result.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

from novel_topology.classification.params import (
    ClassifierParams,
    DiscriminantParams,
    FeatureParams,
    ModelParams,
    NeighborParams,
)
from novel_topology.settings import Settings
from novel_topology.signatures.registry import Need, SignatureParams, make_signature_params
from novel_topology.topology.params import (
    CHARACTER_DISTANCE_ERRORS,
    DISTANCE_MATRIX_ERRORS,
    ERRORS_2018,
    CastParams,
    CharacterDistanceParams,
    DiagramParams,
    DistanceMatrixParams,
)


class Method(NamedTuple):
    """The declaration of an attribution method.

    A method with neither `signature` nor `words` compares persistence diagrams (Eq. 4).

    Attributes
    ----------
    description : str
        A short label for tables.
    signature : str
        A feature set, which is a module of `novel_topology.signatures`.
    words : {"", "delta", "hybrid"}
        The section of the settings that says how many frequent words are used.
    classifier : {"discriminant", "neighbors"}
    errors : tuple of str
        The known errors of the 2018 code to reproduce.
    options : tuple of (str, object)
        Keyword arguments of the feature set's `signature`.
    bare_names : bool
        Whether the cast consists of names without titles, as in the paper, and not of characters.
    baseline : bool
        Whether the method uses no topology, and serves as a control.
    reference : bool
        Whether the discriminant whitens by the shipped reference of cadences, in place of z-scores.
    explanation : str
        What the method measures, in a few sentences for the report.
    display_rank : int
        Where no method is scored, the report lists the lowest first. Those that do best on the
        built-in corpora lead.
    designed_on_novelists : {"", "partly", "wholly"}
        Whether its features were designed on the corpus `novelists`, which the report warns of.
    """

    description: str
    signature: str = ""
    words: Literal["", "delta", "hybrid"] = ""
    classifier: Literal["discriminant", "neighbors"] = "discriminant"
    errors: tuple[str, ...] = ()
    options: tuple[tuple[str, object], ...] = ()
    bare_names: bool = False
    baseline: bool = False
    reference: bool = False
    explanation: str = ""
    display_rank: int = 99
    designed_on_novelists: Literal["", "partly", "wholly"] = ""


METHODS = {
    "paper": Method(
        "The 2018 paper's equations as written",
        classifier="neighbors",
        bare_names=True,
        explanation="It compares how the mentions of each two names are spread over the book, sums "
        "the cast up in persistence diagrams, and looks for the novels with the most similar "
        "diagrams.",
    ),
    "r2018": Method(
        "The 2018 code with its known errors",
        classifier="neighbors",
        errors=ERRORS_2018,
        bare_names=True,
        explanation="It repeats what the code behind the 2018 paper computed, errors included, to "
        "show where the printed figures came from. Do not use it to attribute a book.",
    ),
    "rhythm": Method(
        "Barcodes of the gaps between mentions",
        signature="rhythm",
        # Resolved characters cost 3 points on the 74 books, and 11 on the second corpus.
        bare_names=True,
        explanation="It measures how long a novel goes between names: before the same character is "
        "named again, and before another takes over. It sees no words, and no spelling of names.",
        display_rank=4,
        designed_on_novelists="wholly",
    ),
    "counts": Method(
        "Baseline: how often the cast is named",
        signature="counts",
        baseline=True,
        explanation="It knows only how often each of the cast is named, and nothing of where. A "
        "method that cannot beat it has gained nothing from the shape of the cast.",
    ),
    "delta": Method(
        "Baseline: Delta on the most frequent words",
        words="delta",
        classifier="neighbors",
        baseline=True,
        explanation="It compares how often novels use the commonest words, such as “the” and “of”. "
        "This is the standard tool of stylometry.",
        display_rank=1,
    ),
    "hybrid": Method(
        "Rhythm together with frequent words",
        signature="rhythm",
        words="hybrid",
        explanation="It puts what rhythm measures beside the frequencies of the commonest words.",
        display_rank=3,
        designed_on_novelists="wholly",
    ),
    "cadence": Method(
        "Barcodes of names, sentences, paragraphs and speech",
        signature="cadence",
        reference=True,
        explanation="It measures where names, sentences, paragraphs, questions, pauses and speech "
        "fall along a book, and how they fall against each other. It reads no words, so it can "
        "compare books in different languages. Punctuation and paragraphs are partly the work of "
        "an editor or a translator.",
        display_rank=2,
        designed_on_novelists="partly",
    ),
}


@dataclass(frozen=True)
class PipelineSpec:
    """The stages of one method under given settings."""

    model: ModelParams
    min_names: int
    """The number of names that a usable cast needs."""
    matrix: DistanceMatrixParams | None = None
    signature: SignatureParams | None = None
    reference: bool = False

    @property
    def cast(self) -> CastParams | None:
        """The cast that the method reads, which a book need not have unless `needs` lists it."""
        if self.matrix:
            return self.matrix.diagrams.distances.cast
        return self.signature.cast if self.signature else None

    @property
    def needs(self) -> tuple[Need, ...]:
        """What a book must have for the method to score it."""
        needs = set(self.signature.feature_set.needs if self.signature else ())
        if self.matrix:
            needs.add("cast")
        if self.model.features.words:
            needs.add("words")
        return tuple(need for need in get_args(Need) if need in needs)

    @property
    def inputs(self) -> tuple[Need, ...]:
        """What the method reads of a book: its `needs`, and any optional cast."""
        return ("cast", *self.needs) if self.cast and "cast" not in self.needs else self.needs

    def accept_any_cast(self) -> Self:
        """Return a copy that requires no minimum number of names."""
        signature = replace(self.signature, min_names=0) if self.signature else None
        return replace(self, min_names=0, signature=signature)


def build_pipeline_spec(method: Method, settings: Settings | None = None) -> PipelineSpec:
    """Combine a method's declaration with the settings.

    Parameters
    ----------
    method : Method
    settings : Settings, optional
        By default, those of `Settings()`.

    Returns
    -------
    PipelineSpec
    """
    settings = settings or Settings()
    characters = settings.characters
    cast = CastParams(characters.top, method.bare_names, "ascii_case" in method.errors)
    spec = PipelineSpec(_build_model_params(method, settings), characters.min_names)
    if method.signature:
        signature = make_signature_params(
            method.signature, cast, min_names=spec.min_names, options=method.options
        )
        return replace(spec, signature=signature, reference=method.reference)
    if method.words:
        return spec
    return replace(spec, matrix=_build_matrix_params(method, cast, settings))


def get_method_label(name: str) -> str:
    """Return a method's name for a legend or a sentence, with a warning of any known errors."""
    return f"{name} (2018 code, known errors)" if name in METHODS and METHODS[name].errors else name


def _build_model_params(method: Method, settings: Settings) -> ModelParams:
    features = {
        "": FeatureParams(),
        "delta": FeatureParams(settings.delta.words, settings.delta.measure),
        "hybrid": FeatureParams(settings.hybrid.words),
    }
    classifiers: dict[str, ClassifierParams] = {
        "discriminant": DiscriminantParams(settings.discriminant.prior),
        "neighbors": NeighborParams(settings.cv.neighbors, settings.cv.weight_power),
    }
    return ModelParams(classifiers[method.classifier], features[method.words])


def _build_matrix_params(
    method: Method, cast: CastParams, settings: Settings
) -> DistanceMatrixParams:
    distance_errors = tuple(error for error in CHARACTER_DISTANCE_ERRORS if error in method.errors)
    matrix_errors = tuple(error for error in DISTANCE_MATRIX_ERRORS if error in method.errors)
    characters = settings.characters
    distances = CharacterDistanceParams(cast, characters.epsilon, characters.order, distance_errors)
    diagrams = DiagramParams(distances, settings.diagrams.max_dimension)
    return DistanceMatrixParams(diagrams, settings.diagrams.order, matrix_errors)
