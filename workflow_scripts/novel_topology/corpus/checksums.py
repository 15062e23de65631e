"""Checksums that detect changes to a book's files."""

import hashlib
from pathlib import Path

from novel_topology.preprocessing.formats.files import find_tokens_file

# The parsers reject far smaller files, so the remainder of a larger one need not be read.
_MAX_HASHED_BYTES = 500_000_000


def list_book_files(path: Path) -> list[Path]:
    """Return the files of the book at `path`. BookNLP output has two."""
    return [path, find_tokens_file(path)] if path.suffix.lower() == ".entities" else [path]


def compute_book_checksum(path: Path) -> str:
    """Return the SHA-256 of a book's files, or "" if one cannot be read."""
    digest = hashlib.sha256()
    try:
        for file in list_book_files(path):
            with file.open("rb") as stream:
                digest.update(stream.read(_MAX_HASHED_BYTES))
    except OSError:
        return ""
    return digest.hexdigest()
