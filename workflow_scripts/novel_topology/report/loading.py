"""Read the tables of a finished run."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from novel_topology.corpus.manifest import CorpusManifest, read_manifest
from novel_topology.frames import read_frame, read_matrix
from novel_topology.report.contents import MIN_MAP_NOVELS
from novel_topology.report.results import (
    Estimate,
    MethodResult,
    Results,
    ScoredMethodResult,
    build_novel_frame,
    get_default_spec,
)

_METHOD_TABLES = ("novel_distances", "accuracy", "confusion", "all_authors", "novel_accuracy")


def read_results(files: Mapping[str, Any], *, confidence: float) -> Results:
    """Read the tables of a run.

    Parameters
    ----------
    files : mapping of str to path or list of paths
        `roster` (the corpus manifest), `comparison` and `differences` are required. `printed` (the
        paper's Table 1), `languages` and `landmarks` (the manifest of the reference novels) are
        optional. `novel_distances`, `accuracy`, `confusion`, `all_authors` and `novel_accuracy`
        are lists, with each file in a directory that is named after its method.
    confidence : float
        The level of the tables' intervals, between 0 and 1.

    Returns
    -------
    Results
    """
    manifest = read_manifest(files["roster"])
    references = read_manifest(files["landmarks"]) if files.get("landmarks") else CorpusManifest([])
    manifests = [manifest, references]
    comparison = read_frame(files["comparison"])
    paths_by_method = _group_paths_by_method(files)

    scored_methods = [
        _read_scored_method(row, paths_by_method[row.method], manifests)
        for row in comparison.itertuples()
    ]
    scored_names = set(comparison["method"])
    skipped_names = [name for name in paths_by_method if name not in scored_names]
    unscored_methods = []
    for name in skipped_names:
        distance_path = paths_by_method[name]["novel_distances"]
        novels = _select_measurable_novels(name, manifests)
        if distance_path.stat().st_size and len(novels) >= MIN_MAP_NOVELS:
            unscored_methods.append(MethodResult(name, novels, partial(read_matrix, distance_path)))

    language_path = files.get("languages")
    return Results(
        manifest=manifest,
        scored_methods=scored_methods,
        comparison=comparison,
        differences=read_frame(files["differences"]),
        table1=_read_table1(files.get("printed"), scored_methods),
        confidence=confidence,
        skipped_method_names=skipped_names,
        cross_language_scores=read_frame(language_path) if language_path else pd.DataFrame(),
        unscored_methods=unscored_methods,
        reference_novels=references.novels,
    )


def _group_paths_by_method(files: Mapping[str, Any]) -> dict[str, dict[str, Path]]:
    paths_by_method: dict[str, dict[str, Path]] = {}
    for table_name in _METHOD_TABLES:
        for path in map(Path, files.get(table_name) or ()):
            paths_by_method.setdefault(path.parent.name, {})[table_name] = path
    return paths_by_method


def _select_measurable_novels(
    method_name: str, manifests: Sequence[CorpusManifest]
) -> pd.DataFrame:
    needs = get_default_spec(method_name).needs
    entries = []
    for manifest in manifests:
        entries += manifest.select_measurable(needs).novels
    return build_novel_frame(entries)


def _read_scored_method(
    scores: Any, paths: Mapping[str, Path], manifests: Sequence[CorpusManifest]
) -> ScoredMethodResult:
    """Read the tables of the method whose row of comparison.tsv is `scores`."""
    return ScoredMethodResult(
        name=scores.method,
        novels=_select_measurable_novels(scores.method, manifests),
        read_distances=partial(read_matrix, paths["novel_distances"]),
        pairwise=Estimate(scores.pairwise, scores.pairwise_low, scores.pairwise_high),
        balanced=Estimate(scores.balanced, scores.balanced_low, scores.balanced_high),
        p_value=scores.p,
        chance=scores.chance,
        pairs=read_frame(paths["accuracy"]),
        confusion=read_matrix(paths["confusion"]),
        outcomes=_read_outcomes(paths["all_authors"], paths["novel_accuracy"]),
    )


def _read_outcomes(all_authors_path: Path, pairwise_path: Path) -> pd.DataFrame:
    """Sort the novels by accuracy among all authors, and break ties by pairwise accuracy."""
    pairwise = read_frame(pairwise_path).set_index("novel")["accuracy"].fillna(100)
    outcomes = read_frame(all_authors_path).join(pairwise.rename("pairwise"), on="novel")
    return outcomes.sort_values(["accuracy", "pairwise"])


def _read_table1(
    path: str | Path | None, methods: Sequence[ScoredMethodResult]
) -> pd.DataFrame | None:
    if not path or not methods:
        return None
    table1 = read_frame(path)
    # If the run lacks one of the authors, the published means are over different pairs.
    has_same_pairs = all(len(table1) == len(method.pairs) for method in methods)
    return table1 if has_same_pairs else None
