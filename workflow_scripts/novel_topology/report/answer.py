"""The summary of a run, for the top of the page and for the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from novel_topology.formatting import format_count, format_list, truncate_text
from novel_topology.report.findings import format_findings, format_headline
from novel_topology.report.neighbors import NeighborIndex
from novel_topology.report.results import Results
from novel_topology.report.verdict_lines import MAX_LINE_LENGTH, format_verdict_lines

_MAX_LISTED_GROUPS = 8
_MAX_HEADLINE_TITLES = 2
_MAX_DESCRIBED_METHODS = 2


class Answer(NamedTuple):
    """The plain text of the page's first section."""

    question: str
    headline: str
    paragraphs: list[str]
    caveats: list[str]


def build_answer(results: Results, neighbors: NeighborIndex, caveats: list[str]) -> Answer:
    """Summarize the scores, or the nearest neighbors if cross-validation was skipped."""
    if results.scored_methods:
        question = _format_classification_question(results)
        return Answer(question, format_headline(results), format_findings(results), caveats)

    titles = [f"“{title}”" for title in results.novels["title"]]
    question = f"Who is in {'this book' if len(titles) == 1 else 'these books'}, and what is alike?"
    if len(titles) <= _MAX_HEADLINE_TITLES:
        headline = format_list(titles)
    else:
        headline = f"A shelf of {len(titles):,} books"
    paragraphs = [
        " ".join(_describe_neighbors(results, neighbors)),
        results.skipped_evaluation_reason,
    ]
    return Answer(question, headline, [text for text in paragraphs if text], caveats)


def format_answer(answer: Answer, verdicts: pd.DataFrame) -> str:
    """Return the text of answer.txt: the verdicts if there are any, and otherwise the findings."""
    lines = format_verdict_lines(verdicts.to_dict("records"))
    if not lines:
        lines = [answer.headline, *answer.paragraphs]
        if answer.caveats:
            notes = format_count(len(answer.caveats), "note")
            lines.append(f"Before you quote this, read the report's {notes}.")
    return "".join(f"{truncate_text(line, MAX_LINE_LENGTH)}\n" for line in lines)


def _format_classification_question(results: Results) -> str:
    novels = format_count(len(results.labelled_novels), "novel")
    groups = format_list(map(results.format_group_name, results.group_names), _MAX_LISTED_GROUPS)
    if results.grouping.is_by_author:
        return f"Can the authors of {novels} be told apart? They are {groups}."
    return f"Can {novels} be told apart by “{results.grouping.column}”? The groups are {groups}."


def _describe_neighbors(results: Results, neighbors: NeighborIndex) -> Iterator[str]:
    if not neighbors:
        return
    if results.reference_novels:
        yield (
            "A map needs more books, so this one is drawn with "
            f"{len(results.reference_novels)} built-in novels as landmarks."
        )
    entries = {entry.id: entry for entry in (*results.manifest.novels, *results.reference_novels)}
    for method_name in list(neighbors)[:_MAX_DESCRIBED_METHODS]:
        pairs = sorted(
            (nearest[0].distance, novel, nearest[0].novel)
            for novel, nearest in neighbors[method_name].items()
            if nearest
        )
        for _, query_id, neighbor_id in pairs:
            query, neighbor = entries[query_id], entries[neighbor_id]
            opening = f"By “{method_name}”,"
            if not results.reference_novels:
                yield f"{opening} the two most alike are “{query.title}” and “{neighbor.title}”."
                break
            author = f" ({neighbor.author})" if neighbor.author else ""
            yield f"{opening} the nearest to “{query.title}” is “{neighbor.title}”{author}."
    yield "Some book is always the nearest, so that does not show that they share an author."
