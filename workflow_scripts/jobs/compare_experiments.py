"""Rule `compare_series`: the table of one experiment group."""

from pathlib import Path

from novel_topology.errors import InputError
from novel_topology.evaluation.comparison import build_comparison_table, read_summaries
from novel_topology.frames import write_frame
from novel_topology.settings import Statistics


def main(
    *,
    pairwise: list[str],
    all_authors: list[str],
    labels: list[dict[str, object]],
    baseline_indices: list[int | None],
    group_by: str,
    statistics: Statistics,
    seed: int,
    table: Path,
) -> None:
    outcomes = [outcome for outcome in read_summaries(pairwise, all_authors) if outcome]
    if len(outcomes) < len(labels):
        raise InputError("Too few books can be scored for this target. novels.tsv says why.")
    comparison = build_comparison_table(labels, outcomes, statistics, seed, baseline_indices)
    write_frame(table, comparison.assign(group_by=group_by))
