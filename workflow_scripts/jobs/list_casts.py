"""Rule `list_casts`: write casts.tsv."""

from pathlib import Path

from novel_topology.characters.cast import make_cast
from novel_topology.corpus.listing import list_casts
from novel_topology.frames import write_frame
from orchestration.runtime.books import StoredBooks


def main(*, books: StoredBooks, top: int, casts: Path) -> None:
    rows = (
        (b.title, make_cast(b.mentions, b.length, b.corrections, top=b.ner.names), b.record)
        for b in books.iter_books(path.stem for path in books.mentions)
    )
    write_frame(casts, list_casts(rows, top))
