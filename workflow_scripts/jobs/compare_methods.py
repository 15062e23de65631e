"""Rule `compare_methods`: write comparison.tsv and differences.tsv, and remove stale outputs."""

from pathlib import Path

from novel_topology.evaluation.comparison import (
    build_comparison_table,
    build_difference_table,
    read_summaries,
)
from novel_topology.frames import write_frame
from novel_topology.methods import METHODS
from novel_topology.settings import Statistics
from orchestration.output_manifest import OutputManifest


def main(
    *,
    pairwise: list[str],
    all_authors: list[str],
    methods: list[str],
    scored_methods: list[str],
    group_by: str,
    stale_globs: list[str],
    statistics: Statistics,
    seed: int,
    comparison: Path,
    differences: Path,
) -> None:
    all_summaries = zip(scored_methods, read_summaries(pairwise, all_authors), strict=True)
    # A method with no novels to score has no summary.
    summaries = {name: summary for name, summary in all_summaries if summary}
    labels = [{"method": name, "description": METHODS[name].description} for name in summaries]
    table = build_comparison_table(labels, list(summaries.values()), statistics, seed)
    table = table.assign(group_by=group_by) if summaries else table.assign(method=[])
    write_frame(comparison, table)
    write_frame(differences, build_difference_table(summaries, statistics, seed))
    manifest = OutputManifest(comparison.parent)
    manifest.remove_stale_outputs(stale_globs, kept_directories=methods)
