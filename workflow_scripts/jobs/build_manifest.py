"""Rule `roster`: record which novels each method can score, and warn about the others."""

from collections import Counter
from pathlib import Path

from novel_topology.characters.mentions import read_mentions
from novel_topology.corpus.manifest import CorpusManifest, read_manifest
from novel_topology.corpus.metadata import read_book_metadata
from novel_topology.corpus.novel import Corpus
from novel_topology.corpus.validation import validate_casts, validate_texts
from novel_topology.io.tables import write_json
from novel_topology.progress import track_progress
from novel_topology.text.mark_files import read_marks
from orchestration.runtime.books import StoredBooks
from orchestration.runtime.context import user_logger
from orchestration.runtime.files import index_by_novel


def main(
    *,
    books: StoredBooks,
    validated_manifest: Path,
    corpus: Corpus,
    needs: list[list[str]],
    corrections_table: str,
    min_names: int,
    manifest: Path,
) -> None:
    metadata = index_by_novel(books.metadata)
    tagged_books = (
        (read_mentions(path), read_book_metadata(metadata[path.stem]))
        for path in track_progress(books.mentions, "Novels")
    )
    result = validate_casts(
        corpus,
        read_manifest(validated_manifest),
        tagged_books,
        books.corrections,
        min_names=min_names,
        casts_only=all("cast" in method_needs for method_needs in needs),
        corrections_table=corrections_table,
    )
    marks = ((path.stem, read_marks(path)) for path in books.marks)
    result = validate_texts(result, marks, needs)
    warn_about_exclusions(result)
    write_json(manifest, result)


def warn_about_exclusions(manifest: CorpusManifest) -> None:
    # If no novel is scored at all, the report gives the one cause.
    if manifest.select_scored(()).novels:
        for novel in manifest.excluded_novels:
            user_logger.warning("Left out %s: %s", novel.source, novel.exclusion_reason)
    for novel in manifest.novels:
        if novel.no_cast not in ("", novel.exclusion_reason):
            user_logger.warning("Left out of the cast methods %s: %s", novel.source, novel.no_cast)
    for reason, count in Counter(n.no_words for n in manifest.novels if n.no_words).items():
        user_logger.warning("Left out of the word methods (%d): %s", count, reason)
