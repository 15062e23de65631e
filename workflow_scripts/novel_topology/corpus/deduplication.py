"""Detect duplicate books from fingerprints of their word sequences.

A fingerprint is a bottom-k sketch: the smallest hashes of all shingles of eight words. Below the
largest hash that two fingerprints both cover, each is a uniform sample of its book at the same
rate. Their intersection therefore estimates the containment of the shorter book in the longer.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from novel_topology.characters.mentions import Mention
from novel_topology.text.categorical import CategoricalArray
from novel_topology.types import Ints

type Hashes = NDArray[np.uint32]

# `_hash_shingles` needs a power of two.
_SHINGLE_WORDS = 8
_FINGERPRINT_SIZE = 400
_MIN_CONTAINMENT = 0.25
_MIN_SHARED_HASHES = 4
# A passage that very many books share would otherwise make the search quadratic.
_MAX_BOOKS_PER_HASH = 50
_CRC_BYTES = 4
_BYTE_VALUES = 256


def compute_fingerprint(words: Sequence[str] | CategoricalArray) -> list[int]:
    """Return the 400 smallest distinct shingle hashes in ascending order, or all if fewer.

    A shingle's hash is the CRC-32 of its case-folded words, joined by spaces.
    """
    if not len(words):
        return []
    if len(words) < _SHINGLE_WORDS:
        return [crc32(" ".join(words).casefold().encode())]
    if not isinstance(words, CategoricalArray):
        words = CategoricalArray.from_items(words)
    hashes = np.sort(_hash_shingles(words))
    is_distinct = np.append(True, hashes[1:] != hashes[:-1])
    return list(hashes[is_distinct][:_FINGERPRINT_SIZE].tolist())


def _hash_shingles(words: CategoricalArray) -> Hashes:
    """Hash each distinct word once, and combine the hashes into those of all shingles.

    CRC-32 is linear: `crc(a + b) == shift(crc(a), len(b)) ^ crc(b)`.
    """
    encoded_words = [f" {word}".casefold().encode() for word in words.categories]
    byte_counts = np.fromiter(map(len, encoded_words), np.int64)[words.codes]
    hashes = np.fromiter(map(crc32, encoded_words), np.uint32)[words.codes]
    shift_table = _build_shift_table(_SHINGLE_WORDS * int(byte_counts.max()))
    word_count = 1
    while word_count < _SHINGLE_WORDS:
        shifted = _shift_hashes(hashes[:-word_count], byte_counts[word_count:], shift_table)
        hashes = shifted ^ hashes[word_count:]
        byte_counts = byte_counts[:-word_count] + byte_counts[word_count:]
        word_count *= 2

    # Cancel the space before each shingle's first word.
    space_hashes = np.full(byte_counts.max(), crc32(b" "), np.uint32)
    shifted_spaces = _shift_hashes(space_hashes, np.arange(len(space_hashes)), shift_table)
    return hashes ^ shifted_spaces[byte_counts - 1]


def _shift_hashes(hashes: Hashes, byte_counts: Ints, shift_table: Hashes) -> Hashes:
    """Advance each CRC register in `hashes` over the matching number of zero bytes."""
    # The table is for the top byte. A lower byte equals a top byte that was already advanced.
    row_offsets = (byte_counts + _CRC_BYTES - 1) * _BYTE_VALUES
    shifted = np.zeros_like(hashes)
    for byte_index in range(_CRC_BYTES):
        byte_values = (hashes >> 8 * byte_index) & 0xFF
        shifted ^= shift_table.take(row_offsets + byte_values - _BYTE_VALUES * byte_index)
    return shifted


def _build_shift_table(max_byte_count: int) -> Hashes:
    """Return a table whose row n maps the CRC's top byte to the register after n zero bytes."""
    crc_table = np.array(
        [crc32(bytes([value])) ^ crc32(b"\0") for value in range(_BYTE_VALUES)], np.uint32
    )
    rows = [np.arange(_BYTE_VALUES, dtype=np.uint32) << 24]
    for _ in range(max_byte_count + _CRC_BYTES - 1):
        rows.append(crc_table[rows[-1] & 0xFF] ^ (rows[-1] >> 8))
    return np.array(rows)


def compute_mention_fingerprint(mentions: Sequence[Mention]) -> list[int]:
    """Fingerprint the sequence of names and gaps, of which distinct books share no long run."""
    name_mentions = (mention for mention in mentions if not mention.epithet)
    tokens = [
        f"{mention.name.lower()}:{next_mention.position - mention.position}"
        for mention, next_mention in pairwise(name_mentions)
    ]
    return compute_fingerprint(tokens)


def find_duplicates(fingerprints: Mapping[str, Sequence[int]]) -> list[tuple[str, str]]:
    """Return the pairs of keys where one book contains at least a quarter of the other.

    The pairs, and the two keys of each, are in the order of `fingerprints`.
    """
    keys = list(fingerprints)
    sketches = list(fingerprints.values())
    hash_counts = Counter(chain.from_iterable(sketches))
    inverted_index: dict[int, list[int]] = {
        value: [] for value, count in hash_counts.items() if count > 1
    }
    pairs = []
    for index, sketch in enumerate(sketches):
        posting_lists = [inverted_index[value] for value in sketch if value in inverted_index]
        for other_index, shared_count in Counter(chain.from_iterable(posting_lists)).items():
            if _is_duplicate(sketches[other_index], sketch, shared_count):
                pairs.append((other_index, index))
        for posting_list in posting_lists:
            if len(posting_list) < _MAX_BOOKS_PER_HASH:
                posting_list.append(index)
    return [(keys[first], keys[second]) for first, second in sorted(pairs)]


def _is_duplicate(first: Sequence[int], second: Sequence[int], shared_count: int) -> bool:
    if shared_count < _MIN_SHARED_HASHES:
        return shared_count == len(first) == len(second)
    # A sketch below the maximum size has every hash of its book, and so covers the whole range.
    max_covered_hash = min(
        (sketch[-1] for sketch in (first, second) if len(sketch) == _FINGERPRINT_SIZE),
        default=2**32,
    )
    sample_size = min(bisect_right(first, max_covered_hash), bisect_right(second, max_covered_hash))
    return shared_count >= _MIN_CONTAINMENT * sample_size
