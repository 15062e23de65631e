"""What the report's rules need to know about the run."""

import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from novel_topology.methods import METHODS, get_method_label
from novel_topology.report.contents import FIGURES
from novel_topology.report.provenance import RunDescription
from novel_topology.settings import Settings, flatten_settings
from novel_topology.topology.params import CastParams, CharacterDistanceParams
from orchestration.planning.plan import WorkflowPlan

# These affect where books come from and how work is divided, and no number in the report.
_UNREPORTED_SETTINGS = ("mirror", "gutenberg", "grid", "diagrams.block")


def get_displayed_distance_params(settings: Settings) -> CharacterDistanceParams:
    """Return the parameters of the distances in each novel's entry, whichever methods run."""
    characters = settings.characters
    return CharacterDistanceParams(CastParams(characters.top), characters.epsilon, characters.order)


def uses_rhythm(plan: WorkflowPlan) -> bool:
    """Return whether each novel's entry shows the gaps that the feature set `rhythm` measures."""
    return any(METHODS[name].signature == "rhythm" for name in plan.methods)


def describe_run(plan: WorkflowPlan, workflow_directory: Path) -> RunDescription:
    """Collect the settings, notes and corrections that the report states."""
    settings = plan.settings
    values = flatten_settings(settings)
    values |= {"unknown": sorted(settings.unknown), "methods": list(settings.methods)}
    return RunDescription(
        corpus=settings.corpus,
        cv=settings.cv,
        permutations=settings.statistics.permutations,
        cast_size=settings.characters.top,
        entity=settings.ner.entity,
        settings={name: v for name, v in values.items() if name not in _UNREPORTED_SETTINGS},
        notes=plan.notes,
        corrections=plan.books.corrections,
        version=_get_version(workflow_directory),
    )


def list_reported_tables(plan: WorkflowPlan) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the path and the labels of each table for `snakemake --report`."""
    for table in ("verdicts", "comparison", "attribution"):
        yield f"{table}.tsv", {"table": table, "method": "all"}
    for name in plan.scored_methods:
        yield f"{name}/accuracy.tsv", {"table": "accuracy", "method": get_method_label(name)}


def get_figure_labels(figure_name: str) -> dict[str, str]:
    """Return a figure's labels for `snakemake --report`."""
    method, _, kind = figure_name.rpartition("_")
    return {"figure": FIGURES[kind], "method": get_method_label(method) if method else "all"}


def _get_version(workflow_directory: Path) -> str:
    pyproject = workflow_directory / "pyproject.toml"
    if pyproject.is_file():
        return str(tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]["version"])
    distributions = metadata.distributions(name="novel-topology")
    return next((distribution.version for distribution in distributions), "")
