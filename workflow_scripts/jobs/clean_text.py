"""Rule `clean_text`: write one book's cleaned text, metadata, word counts and marks."""

import logging
from pathlib import Path

from novel_topology.corpus.checksums import compute_book_checksum
from novel_topology.corpus.ingestion import ingest_text
from novel_topology.io.tables import write_json
from novel_topology.text.mark_files import write_marks
from novel_topology.text.word_counts import write_word_counts
from orchestration.runtime.sources import BookSource


def main(*, source: BookSource, text: Path, metadata: Path, words: Path, marks: Path) -> None:
    content = source.content
    book = ingest_text(source.path, start=content.start, end=content.end, language=content.language)
    source.verify_checksums(book.metadata.sha256, compute_book_checksum(source.path))
    for cut in book.metadata.cuts:
        logging.info("Cut %s (%d words): %s", *cut)
    write_json(metadata, book.metadata)
    text.write_text(book.text, encoding="utf-8")
    write_word_counts(words, book.word_counts)
    write_marks(marks, book.marks)
