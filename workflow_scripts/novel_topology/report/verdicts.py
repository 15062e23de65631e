"""The section of the page with the verdict on each unknown book, and its evidence."""

from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from novel_topology.plots.styles import LIGHT_GREY, assign_markers
from novel_topology.report.attachments import attach_frame
from novel_topology.report.rendering import render_template
from novel_topology.report.verdict_lines import format_verdict
from novel_topology.verification.tables import Verdicts

# With the evidence on more books, browsers would be slow to open the page.
_MAX_EXPLANATIONS = 100


class _Segment(NamedTuple):
    """Consecutive passages with the same author. `start` and `end` are word offsets."""

    author: str
    start: int
    end: int


class _Explanation(NamedTuple):
    """One book's rows of the verdict tables."""

    verdict: Any
    candidates: list[Any]
    evidence: list[Any]
    score_percentiles: pd.DataFrame
    segments: dict[str, list[_Segment]]
    """By the passages' columns `author` and `nearest`. It is empty for a single passage."""
    attachments: dict[str, Markup]


def render_verdict_section(tables: Verdicts) -> Markup:
    """Render the section `#verdicts`, with which the report opens.

    Parameters
    ----------
    tables : Verdicts

    Returns
    -------
    Markup
        It is empty if there is no unknown book.
    """
    verdicts = tables.verdicts
    if verdicts.empty:
        return Markup()
    markers = assign_markers(tables.candidates["author"])
    colors = {author: marker.color for author, marker in markers.items()}
    explained = verdicts[verdicts["novel"].isin(tables.candidates["novel"])].head(_MAX_EXPLANATIONS)
    html = render_template(
        "verdicts.html",
        verdicts=list(verdicts.itertuples()),
        explanations=[_build_explanation(tables, verdict) for verdict in explained.itertuples()],
        max_explanations=_MAX_EXPLANATIONS,
        colors=colors | {"": LIGHT_GREY},
        format_verdict=lambda row: format_verdict(row._asdict()),
    )
    return Markup(html)


def _build_explanation(tables: Verdicts, verdict: Any) -> _Explanation:
    book_tables = Verdicts(*(table[table["novel"] == verdict.novel] for table in tables))
    passages = book_tables.passages
    segments = {}
    if len(passages) > 1:
        segments = {column: _merge_passages(passages, column) for column in ("author", "nearest")}
    attached_tables = {
        "standing_trials": book_tables.usual_scores,
        "standing_candidates": book_tables.candidates,
        "passages": passages,
    }
    return _Explanation(
        verdict=verdict,
        candidates=list(book_tables.candidates.itertuples()),
        evidence=list(book_tables.evidence.itertuples()),
        score_percentiles=book_tables.usual_scores,
        segments=segments,
        attachments={
            name: attach_frame(f"{verdict.novel}_{name}.tsv", table)
            for name, table in attached_tables.items()
        },
    )


def _merge_passages(passages: pd.DataFrame, column: str) -> list[_Segment]:
    """Merge consecutive passages that have the same value in `column`."""
    starts_run = passages[column] != passages[column].shift()
    runs = passages.groupby(starts_run.cumsum())
    rows = zip(runs[column].first(), runs["start"].first(), runs["end"].last(), strict=True)
    return [_Segment(*row) for row in rows]
