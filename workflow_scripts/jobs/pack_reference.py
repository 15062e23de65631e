"""Rule `pack_reference`: build the reference of `cadence`."""

from pathlib import Path

from novel_topology.corpus.novel import Novel
from novel_topology.methods import METHODS, build_pipeline_spec
from novel_topology.signatures.reference import format_reference_author
from novel_topology.signatures.reference_fitting import build_reference
from orchestration.runtime.books import StoredBooks


def main(*, books: StoredBooks, novels: list[Novel], reference: Path) -> None:
    authors = [
        format_reference_author(novel.author, dict(novel.table_row).get("other_names", ""))
        for novel in novels
    ]
    params = build_pipeline_spec(METHODS["cadence"]).accept_any_cast().signature
    assert params
    build_reference(books.iter_books(novel.id for novel in novels), authors, params).save(reference)
