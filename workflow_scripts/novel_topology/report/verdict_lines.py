"""Verdicts as short lines. The console imports this, so it uses only the standard library."""

from collections.abc import Mapping, Sequence
from typing import Any

from novel_topology.formatting import format_list, truncate_text

MAX_LINE_LENGTH = 1000
_MAX_VERDICTS = 20
_MAX_VERDICTS_WITH_REASONS = 5


def format_verdict(row: Mapping[str, Any]) -> str:
    """Return a row of verdicts.tsv as a phrase that follows the book's title."""
    if row["verdict"] == "undecided":
        return "undecided"
    attributions = {
        "attributed": row["author"],
        "none": "none of the candidates",
        "mixed": f"more than one hand, {format_list(row['author'].split('; '))}",
    }
    return f"by {attributions[row['verdict']]} (probability {float(row['probability']):.0%})"


def format_verdict_lines(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Return a line for each row of verdicts.tsv, followed by its reason if the rows are few."""
    lines = []
    for row in rows[:_MAX_VERDICTS]:
        lines.append(f"{row['title']}: {format_verdict(row)}.")
        if len(rows) <= _MAX_VERDICTS_WITH_REASONS:
            lines.append(f"  {row['reason']}")
    if len(rows) > _MAX_VERDICTS:
        lines.append(f"There are {len(rows) - _MAX_VERDICTS:,} more.")
    # This also removes line breaks, after which part of a title could pass for another verdict.
    return [truncate_text(line, MAX_LINE_LENGTH) for line in lines]
