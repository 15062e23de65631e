"""Convert BookNLP's `.entities` and `.tokens` files to mentions at word positions."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from novel_topology.characters.mentions import Mention
from novel_topology.errors import InputError
from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.cleaning.typography import normalize_typography
from novel_topology.preprocessing.formats.files import (
    decode_book,
    find_tokens_file,
    read_book_bytes,
)
from novel_topology.text.tokenization import WORD

# BookNLP reads only English.
_LANGUAGE = get_language("en")
# What may separate two words of one name.
_NAME_GAP = re.compile(r"\.? *|-")
# BookNLP labels towns GPE and buildings FAC, where other taggers use LOC.
_LOCATION_CATEGORIES = ("LOC", "GPE", "FAC")
# The coreference ID of an entity that belongs to no cluster.
_NO_CLUSTER_ID = "-1"
_ENTITY_COLUMNS = ("COREF", "start_token", "end_token", "prop", "cat", "text")
_TOKEN_COLUMNS = ("token_ID_within_document", "word", "byte_onset", "byte_offset")
_REMEDY = "Give both files of one BookNLP run, unchanged."

# For each token ID, the half-open range of its characters in the reconstructed text.
type _TokenSpans = dict[str, tuple[int, int]]


class _Entity(NamedTuple):
    """The `_ENTITY_COLUMNS` of one row."""

    cluster_id: str
    first_token_id: str
    last_token_id: str
    mention_type: str
    category: str
    text: str


def read_booknlp(path: Path, entity: str) -> tuple[list[Mention], int]:
    """Read the proper names of one entity type.

    Parameters
    ----------
    path : Path
        A `.entities` file, with its `.tokens` file in the same directory.
    entity : str
        BookNLP's category. "LOC" includes "GPE" and "FAC".

    Returns
    -------
    mentions : list of Mention
        Sorted by position. Their characters are BookNLP's coreference clusters.
    length : int
        The book's length in words.

    Raises
    ------
    InputError
        If a file is missing or malformed, or the two do not match. The message omits `path`.
    """
    rows = [(number, _Entity(*cells)) for number, cells in _read_columns(path, _ENTITY_COLUMNS)]
    tokens_path = find_tokens_file(path)
    try:
        text, token_spans = _reconstruct_text(tokens_path)
    except InputError as error:
        raise InputError(f"needs {tokens_path.name} beside it, which {error}") from error
    word_offsets = [word.start() for word in WORD.finditer(text)]
    categories = _LOCATION_CATEGORIES if entity == "LOC" else (entity,)
    cluster_ids: dict[Mention, str] = {}
    for line_number, row in rows:
        if row.mention_type != "PROP" or row.category not in categories:
            continue
        span = _locate_entity(row, text, token_spans)
        if span is None:
            raise InputError(f"does not match {tokens_path.name} on line {line_number}. {_REMEDY}")
        if mention := _make_mention(text, *span, word_offsets):
            cluster_ids[mention] = row.cluster_id
    return sorted(_assign_characters(cluster_ids)), len(word_offsets)


def _read_columns(path: Path, columns: tuple[str, ...]) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's line number, and its cells in `columns`."""
    # BookNLP quotes no cell, so a CSV reader would misread the book's quotation marks.
    lines = decode_book(read_book_bytes(path)).split("\n")
    header, *rows = (line.rstrip("\r").split("\t") for line in lines)
    if not set(columns) <= set(header):
        raise InputError(f"lacks one of BookNLP's columns {', '.join(columns)}. {_REMEDY}")
    indices = [header.index(column) for column in columns]
    for line_number, row in enumerate(rows, start=2):
        if len(row) == len(header):
            yield line_number, [row[index] for index in indices]
        elif "".join(row).strip():
            raise InputError(
                f"has {len(row)} cells on line {line_number}, not {len(header)}. {_REMEDY}"
            )


def _reconstruct_text(tokens_path: Path) -> tuple[str, _TokenSpans]:
    """Join the tokens with spaces, except those that were adjacent, such as "do" and "n't"."""
    pieces = []
    token_spans = {}
    text_length = 0
    previous_end = ""
    for _, cells in _read_columns(tokens_path, _TOKEN_COLUMNS):
        token_id, token, byte_start, byte_end = cells
        separator = "" if byte_start == previous_end else " "
        piece = separator + normalize_typography(token)
        pieces.append(piece)
        token_spans[token_id] = (text_length, text_length + len(piece))
        text_length += len(piece)
        previous_end = byte_end
    return "".join(pieces), token_spans


def _locate_entity(entity: _Entity, text: str, token_spans: _TokenSpans) -> tuple[int, int] | None:
    """Return the entity's range in `text`, or None if its tokens are missing or differ from it."""
    if entity.first_token_id not in token_spans or entity.last_token_id not in token_spans:
        return None
    start = token_spans[entity.first_token_id][0]
    stop = token_spans[entity.last_token_id][1]
    expected_text = normalize_typography(entity.text).replace(" ", "")
    return (start, stop) if text[start:stop].replace(" ", "") == expected_text else None


def _make_mention(text: str, start: int, stop: int, word_offsets: list[int]) -> Mention | None:
    """Return the mention in the entity `text[start:stop]`, or None if it contains no name."""
    words = _find_name_words(text, start, stop)
    if not words:
        return None
    name_start = words[0].start()
    name_stop = words[-1].end()
    form_start = name_start
    for word in WORD.finditer(text, start, name_start):
        if word[0].istitle() and _LANGUAGE.is_title(word[0]):
            form_start = word.start()
            break
    return Mention(
        position=bisect_right(word_offsets, name_start) - 1,
        name=_LANGUAGE.strip_clitic(text[name_start:name_stop]),
        form=_LANGUAGE.strip_clitic(text[form_start:name_stop]),
    )


def _find_name_words(text: str, start: int, stop: int) -> list[re.Match[str]]:
    """Find the name in an entity: "Allan Grey" in "the late Mr. Allan Grey of York"."""
    words: list[re.Match[str]] = []
    for word in dropwhile(_precedes_name, WORD.finditer(text, start, stop)):
        is_adjacent = not words or _NAME_GAP.fullmatch(text, words[-1].end(), word.start())
        if not is_adjacent or (word[0].islower() and word[0] not in _LANGUAGE.names.particles):
            break
        words.append(word)
    while words and words[-1][0].islower():
        words.pop()
    untitled_words = _LANGUAGE.strip_titles([_LANGUAGE.strip_clitic(word[0]) for word in words])
    return words[len(words) - len(untitled_words) :]


def _precedes_name(word: re.Match[str]) -> bool:
    return word[0].islower() or word[0].lower() in _LANGUAGE.entity_cues.articles


def _assign_characters(cluster_ids: dict[Mention, str]) -> Iterator[Mention]:
    """Name each cluster by its most frequent form, with a number if a larger one has that name."""
    clusters = defaultdict(list)
    for mention, cluster_id in cluster_ids.items():
        key = mention.form if cluster_id == _NO_CLUSTER_ID else cluster_id
        clusters[key].append(mention)
    name_counts: Counter[str] = Counter()
    for mentions in sorted(clusters.values(), key=len, reverse=True):
        name = Counter(mention.form for mention in mentions).most_common(1)[0][0]
        name_counts[name.lower()] += 1
        number = name_counts[name.lower()]
        character = name if number == 1 else f"{name} ({number})"
        for mention in mentions:
            yield mention._replace(character=character)
