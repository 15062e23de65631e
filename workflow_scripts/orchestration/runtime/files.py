"""Conventions of the files that jobs read and write."""

from collections.abc import Iterable
from pathlib import Path


def index_by_novel(paths: Iterable[Path]) -> dict[str, Path]:
    """Map each novel's id to its file, whose stem is that id."""
    return {path.stem: path for path in paths}


def write_empty_outputs(*paths: Path) -> None:
    """Mark the outputs of a method that has no novels to score. The report gives the cause."""
    for path in paths:
        path.write_bytes(b"")
