"""Rule `download`: store one book and its checksum."""

from pathlib import Path

from novel_topology.corpus.download import download_novel
from novel_topology.corpus.novel import Novel


def main(*, novel: Novel, mirror: str, gutenberg: str, book: Path, checksum: Path) -> None:
    sha256 = download_novel(novel, book, mirror=mirror, gutenberg=gutenberg)
    checksum.write_text(f"{sha256}  {book.name}\n")
