"""Rule `pack_precomputed`: archive each book's NER results."""

from pathlib import Path

from novel_topology.corpus.novel import Novel
from novel_topology.corpus.precomputed import build_archive_manifest, pack_archive
from novel_topology.io.tables import write_json
from novel_topology.settings import Ner
from orchestration.runtime.books import StoredBooks


def main(
    *, books: StoredBooks, novels: list[Novel], ner: Ner, archives: list[Path], manifest: Path
) -> None:
    files = zip(archives, books.mentions, books.metadata, books.words, books.marks, strict=True)
    for archive, mentions, metadata, words, marks in files:
        pack_archive(archive, mentions=mentions, metadata=metadata, words=words, marks=marks)
    write_json(manifest, build_archive_manifest(novels, ner))
