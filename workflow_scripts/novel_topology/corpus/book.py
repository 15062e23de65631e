"""A book in memory, and its cast."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

from novel_topology.characters.cast import Cast, make_cast
from novel_topology.characters.corrections import Corrections
from novel_topology.characters.mentions import Mention, read_mentions
from novel_topology.corpus.file_metadata import make_novel_from_file
from novel_topology.corpus.ingestion import ingest_mentions, ingest_text
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.corpus.metadata import BookMetadata, read_book_metadata
from novel_topology.corpus.novel import PRETAGGED_SUFFIXES, Novel
from novel_topology.errors import InputError, UntaggableBookError
from novel_topology.lang.detection import resolve_language
from novel_topology.lang.registry import get_language
from novel_topology.ner.installation import require_tagger
from novel_topology.settings import Characters, Ner
from novel_topology.text.mark_files import read_marks
from novel_topology.text.marks import Marks, find_marks
from novel_topology.text.word_counts import count_words, read_word_counts


@dataclass(eq=False, repr=False)
class Book:
    """A cleaned book. It is tagged once, on the first access to `mentions`.

    Attributes
    ----------
    record : BookMetadata
        What reading and tagging found, including what cleaning cut.
    text : str
        One paragraph per line. It is empty for a book that was given as a mention table.
    title, author : str
    language : str
        A code such as "en", or "" if it is unknown.
    work : str
        Books with the same value always share a fold.
    corrections : sequence of Correction
        The user's corrections to the cast.
    ner : Ner
        The settings with which the book is tagged.
    gpu : bool
        Whether the book is tagged on a CUDA GPU.
    """

    record: BookMetadata
    text: str = ""
    title: str = ""
    author: str = ""
    language: str = ""
    work: str = ""
    corrections: Corrections = ()
    ner: Ner = field(default_factory=Ner)
    gpu: bool = False

    @classmethod
    def from_mentions(
        cls,
        mentions: Iterable[Mention | tuple[int, str]],
        length: int,
        *,
        title: str = "",
        author: str = "",
    ) -> Book:
        """Make a book without a text from its mentions.

        Parameters
        ----------
        mentions : iterable of Mention or of (int, str)
            Each mention's position, as a word index, and its name, in any order.
        length : int
            The book's length in words.
        title, author : str

        Returns
        -------
        Book
            It has a cast, but no `words` and no `marks`.
        """
        book = cls(BookMetadata(tokens=length, route="supplied"), title=title, author=author)
        book.mentions = sorted(Mention(*mention) for mention in mentions)
        return book

    @property
    def length(self) -> int:
        """The number of words."""
        return self.record.tokens

    @cached_property
    def mentions(self) -> list[Mention]:
        """The mentions by position. Raises `UntaggableBookError` if the tagger rejects the book."""
        require_tagger()
        from novel_topology.corpus.tagging import tag_book
        from novel_topology.ner.tagger import open_tagger

        tagger = open_tagger(self.ner.model, self.ner.revision, gpu=self.gpu)
        self._resolve_language()
        mentions = tag_book(self.text, self.record, tagger, self.ner)
        if self.record.untaggable:
            raise UntaggableBookError(f"{self.title}: {self.record.untaggable}")
        return mentions

    @cached_property
    def words(self) -> dict[str, int]:
        """The frequency of each word, in lower case."""
        if not self.text:
            raise InputError(f"{self.title}: came as names alone, and has no words to count.")
        return count_words(self.text, get_language(self._resolve_language()))

    @cached_property
    def marks(self) -> Marks:
        """For each word, the bitwise OR of the `Mark` flags that follow it."""
        if not self.text:
            raise InputError(f"{self.title}: came as names alone, and has no sentences to measure.")
        return find_marks(self.text, get_language(self._resolve_language()))

    def update_from_entry(self, entry: Novel | ManifestEntry) -> Self:
        """Copy the author, title, work and language from a corpus's `entry`, and return `self`."""
        self.author = entry.author
        self.title = entry.title
        self.work = entry.work
        self.language = entry.language or self.record.language
        return self

    def _resolve_language(self) -> str:
        """Return the language code of the text, and store it in `record`."""
        # Reading a file resolves it, but the user can declare another language afterwards.
        was_read = bool(self.record.sha256)
        if not was_read or self.language not in ("", self.record.language):
            declared = self.language or self.record.language
            self.record.language = resolve_language(self.text, declared)
        return self.record.language

    def __repr__(self) -> str:
        byline = f" by {self.author}" if self.author else ""
        return f"<Book: {self.title}{byline}, {self.length:,} words>"


def read_book(
    path: str | PathLike[str],
    *,
    start: str = "",
    end: str = "",
    ner: Ner | None = None,
    gpu: bool = False,
) -> Book:
    """Read and clean a book, or read its mention table.

    Parameters
    ----------
    path : str or path-like
        A book in any supported format, a mention table, or BookNLP's `.entities` file.
    start, end : str
        The story's first and last words, for a book whose boundaries cleaning gets wrong.
    ner : Ner, optional
        The settings with which the book is tagged, when its cast is first needed.
    gpu : bool
        Whether to tag on a CUDA GPU.

    Returns
    -------
    Book
        Its author, title and language come from the file's header. Without them, the title comes
        from the file's name and the language is detected.

    Raises
    ------
    InputError
        If the file cannot be used.
    """
    file = Path(path).expanduser()
    novel = make_novel_from_file(file)
    book = open_book(file, start=start, end=end, ner=ner or Ner(), language=novel.language)
    if book.record.problem:
        raise InputError(f"{path}: {book.record.problem}")
    book.gpu = gpu
    return book.update_from_entry(novel)


def open_book(
    path: Path, *, start: str, end: str, ner: Ner, tokens: int = 0, language: str = ""
) -> Book:
    """Ingest a text or a pretagged book. An error is stored in `record.problem`, and not raised."""
    if path.suffix.lower() in PRETAGGED_SUFFIXES:
        metadata, mentions = ingest_mentions(
            path, entity=ner.entity, tokens=tokens, language=language
        )
        book = Book(metadata, ner=ner)
        book.mentions = mentions
        return book
    ingested = ingest_text(path, start=start, end=end, language=language)
    book = Book(ingested.metadata, ingested.text, ner=ner)
    if book.text:
        book.words = ingested.word_counts
        book.marks = ingested.marks
    return book


def load_stored_book(
    metadata: str | Path,
    *,
    mentions: str | Path = "",
    words: str | Path = "",
    marks: str | Path = "",
    text: str | Path = "",
    corrections: Corrections = (),
    ner: Ner | None = None,
) -> Book:
    """Load a book from the given files. It is never tagged, even if `mentions` is omitted."""
    content = Path(text).read_text(encoding="utf-8") if text else ""
    book = Book(read_book_metadata(metadata), content, corrections=corrections, ner=ner or Ner())
    book.mentions = read_mentions(mentions) if mentions else []
    if words:
        book.words = read_word_counts(words)
    if marks:
        book.marks = read_marks(marks)
    return book


def find_cast(
    book: Book, top: int = 10, *, bare_names: bool = False, ascii_case: bool = False
) -> Cast:
    """Return a book's most frequent characters. This tags the book if it is not yet tagged.

    Parameters
    ----------
    book : Book
    top : int
        The maximum number of characters. In the survey mode, it cannot exceed `book.ner.names`.
    bare_names : bool
        Use names without their titles, as the 2018 paper did, in place of resolved characters.
    ascii_case : bool
        Reproduce a case-conversion error of the 2018 code, for the method `r2018`.

    Returns
    -------
    Cast
        The characters in order of descending mention count, with `book.corrections` applied.
    """
    if not isinstance(book, Book):
        raise TypeError(f"Expected a Book from read_book or read_corpus, and got {book!r:.60}.")
    Characters(top=top)  # Validates `top` like the setting `characters.top`.
    if top > book.ner.names and book.record.route != "supplied" and book.ner.mode == "survey":
        raise ValueError(
            f"top is {top}, but only {book.ner.names} names of {book.title} are kept. "
            f"Read it with ner=Ner(names={top})."
        )
    return make_cast(
        book.mentions,
        book.length,
        book.corrections,
        top=top,
        bare_names=bare_names,
        ascii_case=ascii_case,
    )
