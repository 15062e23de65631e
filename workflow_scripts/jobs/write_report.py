"""Rule `report`: write report.html and answer.txt."""

from pathlib import Path

from novel_topology.corpus.metadata import read_book_metadata
from novel_topology.frames import read_frame
from novel_topology.io.tables import read_json
from novel_topology.report.answer import format_answer
from novel_topology.report.loading import read_results
from novel_topology.report.page import render_page
from novel_topology.report.provenance import RunDescription
from novel_topology.report.verdicts import render_verdict_section
from novel_topology.verification.tables import read_verdicts


def main(
    *,
    results: dict[str, str | list[str]],
    verdicts: dict[str, str],
    cast_entries: Path | None = None,
    profiles: Path,
    attribution: Path,
    metadata: list[Path],
    figures: list[Path],
    confidence: float,
    run: RunDescription,
    page: Path,
    answer: Path,
) -> None:
    verdict_tables = read_verdicts(verdicts)
    html, summary = render_page(
        read_results(results, confidence=confidence),
        run=run,
        figure_directory=figures[0].parent,
        metadata={path.stem: read_book_metadata(path) for path in metadata},
        cast_entries=read_json(cast_entries) if cast_entries else {},
        verdict_section=render_verdict_section(verdict_tables),
        profile_sections=profiles.read_text(encoding="utf-8"),
        attribution=read_frame(attribution),
    )
    page.write_text(html, encoding="utf-8")
    answer.write_text(format_answer(summary, verdict_tables.verdicts), encoding="utf-8")
