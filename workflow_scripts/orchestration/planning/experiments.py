"""Groups of experiments that are compared in one table: replication, ablation and grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from novel_topology.methods import METHODS, Method, PipelineSpec, build_pipeline_spec
from novel_topology.settings import Characters, CrossValidation, Diagrams, Settings
from novel_topology.signatures.registry import CADENCE_PARTS
from novel_topology.topology.params import ERRORS_2018
from orchestration.planning.settings import WorkflowSettings


@dataclass(frozen=True)
class Experiment:
    """One method, with one set of settings, on one corpus."""

    corpus: str
    spec: PipelineSpec
    folds: int
    seed: int
    iterations: int
    all_author_iterations: int


class ExperimentRow(NamedTuple):
    """One row of an experiment group's table."""

    labels: dict[str, object]
    """The cells that distinguish this row from the others."""
    experiment: Experiment
    baseline_index: int | None = None
    """The row from which this row's paired difference is taken."""


ExperimentGroup = list[ExperimentRow]

# The paper's constants, which neither a user's settings nor a new default may change.
_PAPER_SETTINGS = Settings(
    characters=Characters(top=10, epsilon=0.1, order=0.5),
    diagrams=Diagrams(max_dimension=1, order=1),
    cv=CrossValidation(
        neighbors=5, weight_power=2, folds=10, iterations=250, all_author_iterations=25
    ),
)
# Each row of the replication, with the errors that it corrects.
_CORRECTED_ERRORS: dict[str, list[str]] = {
    "r2018: the 2018 code with its known errors": [],
    "without the second Bleak House": [],
    "with Eq. 4 as written": ["minus_term"],
    "without the 0.5 for a missing loop": ["empty_loop"],
    "with Eq. 2 as written": ["reused_matches"],
    "with the novel's length and full case folding: paper": ["cast_length", "ascii_case"],
}
_RHYTHM_BARCODES = {
    "without returns": ("repeat", "handover"),
    "repeats and handovers not told apart": ("cast", "return"),
    "returns alone": ("return",),
    "the cast's plain barcode alone": ("cast",),
}


def make_experiment(method: Method, settings: Settings, corpus: str = "study") -> Experiment:
    """Keep only the settings that affect this method, so that equal experiments share jobs."""
    cv = settings.cv
    spec = build_pipeline_spec(method, settings)
    return Experiment(corpus, spec, cv.folds, cv.seed, cv.iterations, cv.all_author_iterations)


def plan_cumulative_ablation(seed: int) -> Iterator[ExperimentRow]:
    """Go from the authors' code to their text, by correcting one difference at a time."""
    settings = _PAPER_SETTINGS.changed({"cv.seed": seed})
    errors: tuple[str, ...] = ERRORS_2018
    for index, (label, corrected) in enumerate(_CORRECTED_ERRORS.items()):
        errors = tuple(error for error in errors if error not in corrected)
        method = METHODS["r2018"]._replace(errors=errors)
        experiment = make_experiment(method, settings, "distinct2018" if index else "printed2018")
        yield ExperimentRow({"step": label}, experiment, max(index - 1, 0))


def plan_ablation(settings: Settings) -> ExperimentGroup:
    """Measure what each part of `rhythm` and `cadence` adds to counts and to frequent words."""
    rows: ExperimentGroup = []

    def add_row(label: str, method: Method, baseline: int, variant: Settings = settings) -> None:
        rows.append(ExperimentRow({"variant": label}, make_experiment(method, variant), baseline))

    rhythm, cadence, delta = METHODS["rhythm"], METHODS["cadence"], METHODS["delta"]
    # The controls use the same cast as rhythm.
    counts = METHODS["counts"]._replace(bare_names=True)
    hybrid = METHODS["hybrid"]._replace(bare_names=True)

    add_row("rhythm", rhythm, 0)
    for label, barcodes in _RHYTHM_BARCODES.items():
        add_row(label, rhythm._replace(options=(("use", barcodes),)), 0)
    add_row("characters in place of bare names", rhythm._replace(bare_names=False), 0)
    add_row("mention counts, same classifier", counts, 0)
    add_row("mention counts and length", counts._replace(options=(("with_length", True),)), 0)

    # Variants that need the text come last, so that dropping them shifts no baseline's index.
    baseline = len(rows)
    add_row("cadence", cadence, baseline)
    for part in CADENCE_PARTS:
        parts = tuple(other for other in CADENCE_PARTS if other != part)
        add_row(f"cadence without {part}", cadence._replace(options=(("use", parts),)), baseline)
    add_row("cadence without the reference", cadence._replace(reference=False), baseline)
    add_row("plain means and rates", Method("", signature="plain"), baseline)

    add_row("Burrows's Delta", delta, 0, settings.changed({"delta.measure": "burrows"}))
    for word_count in (5, 20, 100):
        variant = settings.changed({"delta.words": word_count, "hybrid.words": word_count})
        baseline = len(rows)
        add_row(f"{word_count} words, discriminant", Method("", words="hybrid"), baseline, variant)
        add_row(f"{word_count} words, Delta", delta, baseline, variant)
        add_row(f"{word_count} words and rhythm", hybrid, baseline, variant)
    return rows


def plan_grid(settings: WorkflowSettings, corpus: str) -> Iterator[ExperimentRow]:
    """Run each method at every combination of the values in the setting `grid`."""
    for name, values in product(settings.methods, product(*settings.grid.values())):
        point = dict(zip(settings.grid, values, strict=True))
        labels = {"method": name, "description": METHODS[name].description} | point
        yield ExperimentRow(labels, make_experiment(METHODS[name], settings.changed(point), corpus))
