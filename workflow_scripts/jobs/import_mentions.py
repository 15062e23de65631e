"""Rule `import_mentions`: convert a user's mention table or BookNLP output."""

from pathlib import Path

from novel_topology.characters.mentions import write_mentions
from novel_topology.corpus.checksums import compute_book_checksum
from novel_topology.corpus.ingestion import ingest_mentions
from novel_topology.io.tables import write_json
from orchestration.runtime.sources import BookSource


def main(*, source: BookSource, entity: str, mentions: Path, metadata: Path) -> None:
    content = source.content
    book_metadata, rows = ingest_mentions(
        source.path, entity=entity, tokens=content.tokens, language=content.language
    )
    source.verify_checksums(book_metadata.sha256, compute_book_checksum(source.path))
    write_json(metadata, book_metadata)
    write_mentions(mentions, rows)
