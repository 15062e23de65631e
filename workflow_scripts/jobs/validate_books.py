"""Rule `check_books`: reject unreadable and duplicate books, and assign the works."""

from pathlib import Path

from novel_topology.corpus.metadata import read_book_metadata
from novel_topology.corpus.novel import Corpus
from novel_topology.corpus.validation import raise_on_problems, validate_books
from novel_topology.io.tables import write_json
from orchestration.runtime.context import user_logger


def main(*, corpus: Corpus, metadata: list[Path], manifest: Path) -> None:
    for path in corpus.skipped_files:
        user_logger.info("Passed over, as it is no book: %s", path)
    validated, problems = validate_books(corpus, list(map(read_book_metadata, metadata)))
    raise_on_problems(problems)
    write_json(manifest, validated)
