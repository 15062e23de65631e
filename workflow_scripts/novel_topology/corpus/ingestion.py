"""Read one book from its file and compute its metadata, for the workflow and the library."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from novel_topology.characters.mentions import Mention
from novel_topology.corpus.checksums import compute_book_checksum
from novel_topology.corpus.deduplication import compute_fingerprint, compute_mention_fingerprint
from novel_topology.corpus.frequent_names import count_frequent_names, count_mentioned_names
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.errors import InputError
from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.categorical import encode_text
from novel_topology.text.marks import Marks, find_marks
from novel_topology.text.word_counts import count_words


class IngestedText(NamedTuple):
    """A book's metadata and contents. The contents are empty if `metadata.problem` is set."""

    metadata: BookMetadata
    text: str
    word_counts: dict[str, int]
    marks: Marks


def ingest_text(path: Path, *, start: str = "", end: str = "", language: str = "") -> IngestedText:
    """Read and clean a book, and compute everything that needs no tagger.

    The parameters are those of `read_novel`. Its errors are stored in `metadata.problem`.
    """
    sha256 = compute_book_checksum(path)
    try:
        novel = read_novel(path, start=start, end=end, language=language)
    except InputError as error:
        metadata = BookMetadata(sha256, problem=str(error))
        return IngestedText(metadata, "", {}, np.zeros(0, np.uint16))
    language_data = get_language(novel.language)
    # All that follows shares one cached tokenization.
    words = encode_text(novel.text).words
    metadata = BookMetadata(
        sha256,
        tokens=len(words),
        cuts=novel.cuts,
        fingerprint=compute_fingerprint(words),
        names=count_frequent_names(novel.text, language_data),
        language=novel.language,
    )
    word_counts = count_words(novel.text, language_data)
    return IngestedText(metadata, novel.text, word_counts, find_marks(novel.text, language_data))


def ingest_mentions(
    path: Path, *, entity: str, tokens: int = 0, language: str = ""
) -> tuple[BookMetadata, list[Mention]]:
    """Read a mention table or BookNLP's output. Errors are stored in `metadata.problem`.

    `tokens` is the book's length in words, or 0 if it is unknown. `language` is the declared
    code, since there is no text to detect one from.
    """
    # The job `clean_text` does not need this import.
    from novel_topology.characters.pretagged import read_pretagged

    metadata = BookMetadata(compute_book_checksum(path), route="supplied", language=language)
    try:
        mentions, length = read_pretagged(path, entity=entity)
        if 0 < tokens < length:
            raise InputError(f"runs to {length} tokens, past the table's {tokens}. Correct that.")
    except InputError as error:
        metadata.problem = str(error)
        return metadata, []
    metadata.tokens = tokens or length
    metadata.fingerprint = compute_mention_fingerprint(mentions)
    names = [mention.name for mention in mentions if not mention.epithet]
    metadata.names = count_mentioned_names(names, get_language(language))
    return metadata, mentions
