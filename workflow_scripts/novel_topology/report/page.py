"""Assemble the whole report."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from novel_topology.corpus.metadata import BookMetadata
from novel_topology.formatting import truncate_text
from novel_topology.methods import get_method_label
from novel_topology.plots.styles import (
    UNKNOWN_AUTHOR_LABEL,
    assign_markers,
    replace_author_with_group,
    sample_stratified,
    sort_by_author,
)
from novel_topology.report.answer import Answer, build_answer
from novel_topology.report.caveats import list_caveats
from novel_topology.report.contents import list_figure_names
from novel_topology.report.embedding import embed_figure
from novel_topology.report.findings import assess_significance
from novel_topology.report.neighbors import find_neighbors
from novel_topology.report.provenance import RunDescription, get_versions
from novel_topology.report.rendering import render_template
from novel_topology.report.results import Results

_MAX_TOOLTIP_LENGTH = 200


def render_page(
    results: Results,
    *,
    run: RunDescription,
    figure_directory: Path,
    metadata: Mapping[str, BookMetadata],
    cast_entries: Mapping[str, str],
    attribution: pd.DataFrame,
    verdict_section: str = "",
    profile_sections: str = "",
) -> tuple[str, Answer]:
    """Render the report as one self-contained HTML document.

    Parameters
    ----------
    results : Results
    run : RunDescription
    figure_directory : Path
        The output directory of `draw_figures`.
    metadata : mapping of str to BookMetadata
        By novel id.
    cast_entries : mapping of str to str
        The HTML from `summarize_casts`, by novel id. It is empty if no method uses a cast.
    attribution : DataFrame
        attribution.tsv.
    verdict_section, profile_sections : str
        The HTML from `render_verdict_section` and `render_profile_sections`.

    Returns
    -------
    html : str
    answer : Answer
        The text of the page's summary.
    """
    novels_by_id = _index_rows(results.novels_with_references)
    sampled_novels = sample_stratified(results.novels)
    neighbors = find_neighbors(results, sampled_novels)
    answer = build_answer(results, neighbors, [*list_caveats(results, run), *run.notes])
    figures = _embed_figures(results, figure_directory, novels_by_id, has_casts=bool(cast_entries))
    html = render_template(
        "page.html",
        results=results,
        run=run,
        answer=answer,
        figures=figures,
        metadata=metadata,
        cast_entries=cast_entries,
        verdict_section=verdict_section,
        profile_sections=profile_sections,
        novels_by_id=novels_by_id,
        novels_by_group=_group_novels(results.novels),
        sampled_ids=set(sampled_novels["novel"]),
        shared_works=[
            list(books.itertuples()) for _, books in results.novels_sharing_work.groupby("work")
        ],
        neighbors=neighbors,
        outcomes={method.name: _index_rows(method.outcomes) for method in results.scored_methods},
        attributions=[
            (novels_by_id[novel], candidates)
            for novel, candidates in attribution.groupby("novel", sort=False)
        ],
        method_pairs=list(combinations(results.ranked_methods, 2)),
        markers=assign_markers(results.novels_with_references["group"]),
        group_noun=results.group_noun,
        unknown_group_label=UNKNOWN_AUTHOR_LABEL if results.grouping.is_by_author else "No group",
        unknown_author_label=UNKNOWN_AUTHOR_LABEL,
        versions=get_versions(run),
        assess_significance=assess_significance,
        get_method_label=get_method_label,
    )
    return html, answer


def _index_rows(table: pd.DataFrame) -> dict[str, Any]:
    """Return the rows as named tuples, by novel id."""
    return {row.novel: row for row in table.itertuples()}


def _group_novels(novels: pd.DataFrame) -> dict[str, list[Any]]:
    """Return the rows of each group, in the order of the tables. The group "" is last."""
    rows_by_id = _index_rows(novels)
    ordered = sort_by_author(replace_author_with_group(novels))
    return {
        group: [rows_by_id[novel] for novel in ids]
        for group, ids in ordered.groupby("author", sort=False)["novel"]
    }


def _embed_figures(
    results: Results, directory: Path, novels_by_id: Mapping[str, Any], *, has_casts: bool
) -> dict[str, Markup]:
    """Inline this run's figures, and ignore any other files in `directory`."""
    tooltips = {}
    for novel_id, novel in novels_by_id.items():
        text = f"{novel.title} ({novel.author or UNKNOWN_AUTHOR_LABEL})"
        tooltips[f"#novel-{novel_id}"] = truncate_text(text, _MAX_TOOLTIP_LENGTH)
    method_names = [method.name for method in results.displayed_methods]
    figures = {}
    for name in list_figure_names(method_names, casts=has_casts):
        path = directory / f"{name}.svg"
        if path.exists():
            figures[name] = embed_figure(path, tooltips)
    return figures
