"""The source file of a book, as it was when the run was planned."""

from dataclasses import dataclass
from pathlib import Path

from novel_topology.errors import InputError


@dataclass(frozen=True)
class BookContent:
    """All that determines how a book is read. `suffix` and `sha256` are empty for a download."""

    suffix: str
    sha256: str
    start: str
    end: str
    tokens: int
    language: str
    """As the corpus table or the file's header declares it, or empty."""


@dataclass(frozen=True)
class BookSource:
    """A user's file or a download, with the content that planning expects."""

    path: Path
    content: BookContent
    checksum_file: Path | None = None
    """Written by the download, for a book that is not the user's own file."""

    def verify_checksums(self, *checksums: str) -> None:
        """Raise InputError unless the checksums from before and after reading are as planned.

        If a mismatch were stored as the book's problem, no later run would read the book again.
        """
        if self.checksum_file:
            expected = self.checksum_file.read_text(errors="replace")[:64]
            message = f"A book was damaged after its download. Delete {self.path} and run again."
        else:
            expected = self.content.sha256
            message = f"{self.path} changed during the run. Run the same command again."
        if set(checksums) != {expected}:
            raise InputError(message)
