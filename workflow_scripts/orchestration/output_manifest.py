"""Record which files the workflow wrote, so that it never replaces or deletes a user's file.

Each output and log has an entry with the same relative path under results/.made/. The entry is
empty while the job runs. After the job succeeds, an output's entry holds its SHA-256 checksum.
"""

import hashlib
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from novel_topology.errors import InputError

_MANIFEST_DIRECTORY = ".made"
_MAX_LISTED_PATHS = 10


class OutputManifest:
    """The files under one results directory that the workflow may replace or delete.

    Parameters
    ----------
    results_directory : Path
        Every path that is passed to a method must start with it.

    Attributes
    ----------
    directory : Path
        The directory of the entries. It is missing if only version 0.1 has run.
    """

    def __init__(self, results_directory: Path) -> None:
        self.results_directory = results_directory
        self.directory = results_directory / _MANIFEST_DIRECTORY

    @classmethod
    def from_output(cls, path: str) -> Self:
        """Return the manifest that covers a rule's output or log."""
        return cls(split_results_path(path)[0])

    def register_output(self, path: str | Path) -> None:
        """Write an empty entry, before a job writes `path`."""
        entry = self._get_entry_path(path)
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text("")

    def record_checksum(self, path: str | Path) -> None:
        """Store the checksum of a finished output, so that a later edit is detected."""
        self.register_output(path)
        self._get_entry_path(path).write_text(_compute_checksum(Path(path)))

    def unregister_output(self, path: str | Path) -> None:
        """Delete the entry of `path`, if there is one."""
        self._get_entry_path(path).unlink(missing_ok=True)

    def is_unmodified_output(self, path: str | Path) -> bool:
        """Return whether `path` is a registered regular file that matches its entry."""
        entry = self._get_entry_path(path)
        path = Path(path)
        if not (entry.is_file() and path.is_file()) or path.is_symlink():
            return False
        # A crash can truncate the entry, so any prefix of the checksum is a match.
        checksum_prefix = entry.read_text()
        return not checksum_prefix or _compute_checksum(path).startswith(checksum_prefix)

    def create(self, outputs: Iterable[Path]) -> None:
        """Create the manifest atomically, with an empty entry for each existing output."""
        partial = OutputManifest(self.results_directory)
        partial.directory = self.directory.with_name(f"{_MANIFEST_DIRECTORY}.partial")
        shutil.rmtree(partial.directory, ignore_errors=True)
        partial.directory.mkdir()
        for path in outputs:
            partial.register_output(path)
        partial.directory.rename(self.directory)

    def remove_stale_outputs(self, globs: Iterable[str], kept_directories: Collection[str]) -> None:
        """Delete the unmodified outputs that match `globs`, and the directories left empty.

        Both arguments are relative to the results directory. `kept_directories` stay even if they
        are empty, since a running job may be about to write there.
        """
        entries = [entry for glob in globs for entry in self.directory.glob(glob)]
        # Deepest first, so that a directory's subdirectories are gone before its last file.
        for entry in sorted(entries, key=lambda entry: len(entry.parts), reverse=True):
            relative_path = entry.relative_to(self.directory)
            path = self.results_directory / relative_path
            if not self.is_unmodified_output(path):
                continue
            path.unlink()
            entry.unlink()
            if relative_path.parent.as_posix() not in kept_directories:
                with suppress(OSError):
                    path.parent.rmdir()

    def _get_entry_path(self, path: str | Path) -> Path:
        return self.directory / Path(path).relative_to(self.results_directory)


def split_results_path(path: str) -> tuple[Path, str]:
    """Split a rule's path into the results directory, with a module's prefix, and the rest."""
    prefix, _, relative_path = path.rpartition("results/")
    return Path(f"{prefix}results"), relative_path


def check_overwrites(paths: Iterable[str]) -> None:
    """Raise InputError if one of `paths` exists and is not an unmodified output."""
    conflicts = [
        path
        for path in paths
        if os.path.lexists(path) and not OutputManifest.from_output(path).is_unmodified_output(path)
    ]
    if conflicts:
        raise InputError(
            "This run would replace files that the workflow did not write, or that were edited "
            f"since:{format_path_list(conflicts)}\n"
            "Move them, or run in another directory with --directory. Nothing was changed."
        )


def format_path_list(paths: Iterable[str]) -> str:
    """Format the first distinct paths as a bulleted list that starts with a line break."""
    lines = sorted(set(paths))
    if len(lines) > _MAX_LISTED_PATHS:
        lines[_MAX_LISTED_PATHS:] = [f"and {len(lines) - _MAX_LISTED_PATHS} more"]
    return "".join(f"\n- {line}" for line in lines)


def _compute_checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
