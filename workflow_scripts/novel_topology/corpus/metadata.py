"""The metadata that reading and tagging a book produce."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from novel_topology.io.tables import read_json
from novel_topology.preprocessing.cleaning.removal_log import Cut


class TaggerProvenance(NamedTuple):
    """The NER model's name, its commit or checksum, and Flair's version."""

    name: str
    revision: str
    flair: str


@dataclass
class BookMetadata:
    """What is known about one book's file. The field names are keys in stored JSON files.

    Attributes
    ----------
    sha256 : str
        The checksum of the source file.
    tokens : int
        The length in words.
    cuts : sequence of Cut
        What cleaning removed.
    fingerprint : sequence of int
        A sketch of the content, for finding duplicates.
    names : dict of str to int
        The counts of the most frequent names, which identify the work.
    problem : str
        Why the book cannot be read. It is stored so that all books' errors are listed together.
    route : {"none", "tagged", "supplied", "precomputed"}
        The source of the mentions.
    model : TaggerProvenance or None
        The stored tagger that found the mentions, if any.
    contexts : dict of str to list of str
        Excerpts that mention each frequent character.
    first_person : bool
        Whether the book is narrated in the first person.
    untaggable : str
        Why the tagger cannot read the book.
    language : str
        The code of the language whose rules apply to the text, or "" if it is unknown.
    """

    sha256: str = ""
    tokens: int = 0
    cuts: Sequence[Cut] = ()
    fingerprint: Sequence[int] = ()
    names: dict[str, int] = field(default_factory=dict)
    problem: str = ""
    route: Literal["none", "tagged", "supplied", "precomputed"] = "none"
    model: TaggerProvenance | None = None
    contexts: dict[str, list[str]] = field(default_factory=dict)
    first_person: bool = False
    untaggable: str = ""
    language: str = ""

    def __post_init__(self) -> None:
        # JSON stores named tuples as lists.
        self.cuts = [Cut(*cut) for cut in self.cuts]
        self.model = TaggerProvenance(*self.model) if self.model else None


def read_book_metadata(path: str | Path) -> BookMetadata:
    """Read a `BookMetadata` from a JSON file."""
    return BookMetadata(**read_json(path))
