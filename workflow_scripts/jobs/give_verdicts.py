"""Rule `verdicts`: write each table of `Verdicts`."""

from pathlib import Path

import pandas as pd

from novel_topology.corpus.manifest import read_manifest
from novel_topology.frames import write_frame
from novel_topology.verification.verdicts import give_verdicts
from orchestration.runtime.books import StoredBooks


def main(
    *,
    books: StoredBooks | None = None,
    manifest: Path | None = None,
    verdicts: Path,
    passages: Path,
    candidates: Path,
    evidence: Path,
    usual_scores: Path,
) -> None:
    """Without `books`, the tables have no rows."""
    books_by_id = books.load_books(read_manifest(manifest).novels) if books and manifest else {}
    known = [book for book in books_by_id.values() if book.author]
    unknown = {novel_id: book for novel_id, book in books_by_id.items() if not book.author}
    authors = [book.author for book in known]
    tables = give_verdicts(known, authors, pd.Series(unknown, dtype=object))
    write_frame(verdicts, tables.verdicts)
    write_frame(passages, tables.passages)
    write_frame(candidates, tables.candidates)
    write_frame(evidence, tables.evidence)
    write_frame(usual_scores, tables.usual_scores)
