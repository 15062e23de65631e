"""Load `Book` objects from the per-novel files that earlier jobs wrote."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from novel_topology.characters.corrections import Correction
from novel_topology.corpus.book import Book, load_stored_book
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.corpus.novel import Novel
from novel_topology.settings import Ner
from orchestration.runtime.files import index_by_novel


@dataclass(frozen=True)
class StoredBooks:
    """The files of some books. A rule lists only the kinds that its job reads."""

    metadata: list[Path] = field(default_factory=list)
    mentions: list[Path] = field(default_factory=list)
    marks: list[Path] = field(default_factory=list)
    words: list[Path] = field(default_factory=list)
    texts: list[Path] = field(default_factory=list)
    corrections: dict[str, list[Correction]] = field(default_factory=dict)
    ner: Ner | None = None

    def iter_books(self, novel_ids: Iterable[str]) -> Iterator[Book]:
        """Yield one book at a time, with its id as its title."""
        metadata, mentions = index_by_novel(self.metadata), index_by_novel(self.mentions)
        marks, words = index_by_novel(self.marks), index_by_novel(self.words)
        texts = index_by_novel(self.texts)
        for novel_id in novel_ids:
            book = load_stored_book(
                metadata[novel_id],
                mentions=mentions.get(novel_id, ""),
                marks=marks.get(novel_id, ""),
                words=words.get(novel_id, ""),
                text=texts.get(novel_id, ""),
                corrections=self.corrections.get(novel_id, []),
                ner=self.ner,
            )
            book.title = novel_id
            yield book

    def load_books(self, novels: Sequence[ManifestEntry | Novel]) -> dict[str, Book]:
        """Return the books by id, each with its author, title, work and language."""
        books = self.iter_books(novel.id for novel in novels)
        return {
            novel.id: book.update_from_entry(novel)
            for novel, book in zip(novels, books, strict=True)
        }
