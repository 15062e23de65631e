"""The description of a novel and of a corpus, and the ids that file names use.

These dataclasses are passed to jobs as JSON, so their fields have plain types.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

# Books that are already tagged, and so skip cleaning and NER.
PRETAGGED_SUFFIXES = (".tsv", ".entities")
_MAX_SLUG_LENGTH = 60
_DIGEST_LENGTH = 8


@dataclass(frozen=True)
class Download:
    """The remote source of a book."""

    file_name: str
    """The name of the downloaded file."""
    urls: tuple[str, ...]
    """Tried in order. If there are none, the ebook is requested from the Gutenberg mirror."""
    mirror_path: str
    """The file's path relative to the directory in the setting `mirror`."""
    sha256: str = ""
    """The expected checksum, or "" if any content is accepted."""


@dataclass(frozen=True)
class Novel:
    """What is known about a book before its text is read. It has a `path` or a `download`."""

    author: str
    title: str
    source: str
    """The book's name in messages: its path, URL or ebook number."""
    id: str = ""
    path: Path | None = None
    download: Download | None = None
    ebook: str = ""
    """The Project Gutenberg number."""
    start: str = ""
    """The story's first words, if the corpus table has them."""
    end: str = ""
    """The story's last words, if the corpus table has them."""
    tokens: int = 0
    """The length of a pretagged book, if the corpus table has it."""
    is_known_duplicate: bool = False
    """Whether it duplicates another book on purpose, as one did in the 2018 paper."""
    work: str = ""
    """Books with the same value are one work."""
    language: str = ""
    original_language: str = ""
    """The source language, if the book is a translation."""
    group: str = ""
    """The value in the column `group_by`, unless that column is the author."""
    table_row: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """The row of the corpus table, as pairs of column and value."""

    @property
    def is_pretagged(self) -> bool:
        """Whether the book is a mention table or BookNLP output."""
        path = Path(self.download.file_name) if self.download else self.path
        return path is not None and path.suffix.lower() in PRETAGGED_SUFFIXES


@dataclass
class Corpus:
    """The novels of a study, and the diagnostics from listing them."""

    novels: list[Novel] = field(default_factory=list)
    skipped_files: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Deferred errors, which are reported together with those from reading the books."""
    notes: list[str] = field(default_factory=list)
    """Warnings for the log and the report."""
    group_by: str = "author"

    def get_group(self, novel: Novel) -> str:
        """Return the class of `novel`, or "" if it is unlabelled."""
        return novel.author if self.group_by == "author" else novel.group


def make_slug(name: str) -> str:
    """Reduce `name` to lower-case ASCII and hyphens, which every cluster executor accepts."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(
        char for char in decomposed if not unicodedata.combining(char) and char not in "'’"
    )
    slug = "-".join(re.findall("[a-z0-9]+", unaccented))
    return slug[:_MAX_SLUG_LENGTH].strip("-")


def make_unique_ids(
    names: Sequence[str], sources: Sequence[str], reserved_ids: Collection[str] = ()
) -> list[str]:
    """Return each name's slug. An empty, repeated or reserved slug gets a digest of its source."""
    slugs = [make_slug(name) for name in names]
    slug_counts = Counter([*slugs, *reserved_ids, ""])
    ids = []
    for slug, source in zip(slugs, sources, strict=True):
        if slug_counts[slug] == 1:
            ids.append(slug)
        else:
            digest = hashlib.sha256(source.encode()).hexdigest()[:_DIGEST_LENGTH]
            ids.append(f"{slug or 'id'}-{digest}")
    return ids


def assign_ids(novels: Sequence[Novel], reserved_ids: Collection[str] = ()) -> list[Novel]:
    """Derive ids from titles, so that neither the authors nor the row order can change them."""
    titles = [novel.title for novel in novels]
    sources = [novel.source for novel in novels]
    ids = make_unique_ids(titles, sources, reserved_ids)
    return [replace(novel, id=novel_id) for novel, novel_id in zip(novels, ids, strict=True)]


def get_author_sort_key(author: str) -> tuple[str, str]:
    """Return an alphabetical key that sorts É with E, as in the paper's Table 1."""
    return make_slug(author), author
