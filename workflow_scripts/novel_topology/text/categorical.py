"""Encode a text's words and gaps as integers, so that each distinct string is processed once."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from novel_topology.text.tokenization import WORD
from novel_topology.types import Ints

_CAPTURED_WORD = re.compile(f"({WORD.pattern})")


class CategoricalArray:
    """A long sequence of strings, in which item `i` is `categories[codes[i]]`."""

    def __init__(self, categories: list[str], codes: Ints) -> None:
        self.categories = categories
        self.codes = codes

    @classmethod
    def from_items(cls, items: Sequence[str]) -> CategoricalArray:
        """Encode `items`, with the categories in order of first occurrence."""
        code_by_item: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(code_by_item.__getitem__, items), np.int64, len(items))
        return cls(list(code_by_item), codes)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> str:
        return self.categories[int(self.codes[index])]

    def __iter__(self) -> Iterator[str]:
        items: list[str] = np.array(self.categories, dtype=object)[self.codes].tolist()
        return iter(items)

    def take(self, indices: NDArray[Any] | slice) -> CategoricalArray:
        """Select items by integer indices, a Boolean mask or a slice."""
        return CategoricalArray(self.categories, self.codes[indices])

    def map_categories(self, function: Callable[[str], str]) -> CategoricalArray:
        """Replace each item by `function(item)`, and merge the categories that become equal."""
        used_codes, used_categories = self._find_used_categories()
        mapped = CategoricalArray.from_items(list(map(function, used_categories)))
        new_codes = np.zeros(len(self.categories), np.int64)
        new_codes[used_codes] = mapped.codes
        return CategoricalArray(mapped.categories, new_codes[self.codes])

    def map_to_array(self, function: Callable[[str], Any], dtype: type = bool) -> NDArray[Any]:
        """Return `function(item)` for each item. It is called once for each category in use."""
        used_codes, used_categories = self._find_used_categories()
        values: NDArray[Any] = np.zeros(len(self.categories), dtype)
        values[used_codes] = np.fromiter(map(function, used_categories), dtype, len(used_codes))
        return np.asarray(values[self.codes])

    def find_indices(self, predicate: Callable[[str], Any]) -> Ints:
        """Return the indices of the items that satisfy `predicate`."""
        return np.flatnonzero(self.map_to_array(predicate))

    def count_items(self) -> Counter[str]:
        """Return the frequency of each category in use."""
        used_codes, used_categories = self._find_used_categories()
        frequencies = np.bincount(self.codes)[used_codes].tolist()
        counts: Counter[str] = Counter()
        dict.update(counts, zip(used_categories, frequencies, strict=True))
        return counts

    def _find_used_categories(self) -> tuple[Ints, list[str]]:
        used_codes = np.flatnonzero(np.bincount(self.codes))
        if len(used_codes) == len(self.categories):
            return used_codes, self.categories
        return used_codes, [self.categories[code] for code in used_codes.tolist()]


class EncodedText:
    """A tokenized text.

    Attributes
    ----------
    words : CategoricalArray
        Equal to `tokenize(text)`.
    chunks : CategoricalArray
        The strings between spaces and line ends, with their punctuation.
    chunk_indices : ndarray of int, shape (n_words,)
        For each word, the index of its chunk.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self.chunks = CategoricalArray.from_items(text.replace("\n", " ").split(" "))
        chunk_codes = self.chunks.codes

        # No word spans a space, so only a lexicon of the distinct chunks needs tokenizing.
        gaps_and_words = _CAPTURED_WORD.split(" ".join(self.chunks.categories))
        lexicon_words = CategoricalArray.from_items(gaps_and_words[1::2])
        boundaries = np.cumsum(_measure_lengths(gaps_and_words))
        lexicon_starts, lexicon_stops = boundaries[:-1:2], boundaries[1::2]

        # For each distinct chunk: its length with a space, its offset, and its first word.
        widths = _measure_lengths(self.chunks.categories) + 1
        lexicon_offsets = _compute_offsets(widths)
        first_words = np.searchsorted(lexicon_starts, lexicon_offsets)

        word_counts = np.diff(first_words, append=len(lexicon_words))[chunk_codes]
        self.chunk_indices: Ints = np.repeat(np.arange(len(chunk_codes)), word_counts)
        index_shifts = first_words[chunk_codes] - _compute_offsets(word_counts)
        lexicon_indices = np.arange(len(self.chunk_indices)) + index_shifts[self.chunk_indices]
        self.words = lexicon_words.take(lexicon_indices)

        chunk_shifts = _compute_offsets(widths[chunk_codes]) - lexicon_offsets[chunk_codes]
        word_shifts = chunk_shifts[self.chunk_indices]
        self._word_starts = lexicon_starts[lexicon_indices] + word_shifts
        self._word_stops = lexicon_stops[lexicon_indices] + word_shifts

    @cached_property
    def gaps(self) -> CategoricalArray:
        """The text between words. Gap `i` precedes word `i`, and a last gap ends the text."""
        text = self._text
        starts = np.append(0, self._word_stops)
        stops = np.append(self._word_starts, len(text))
        # Most gaps are a single space, which gets code 0 without being sliced from the text.
        characters = np.frombuffer(text.encode("latin-1", "replace") + b".", np.uint8)
        irregular = np.flatnonzero((stops - starts != 1) | (characters[starts] != ord(" ")))
        bounds = zip(starts[irregular].tolist(), stops[irregular].tolist(), strict=True)
        encoded = CategoricalArray.from_items([" ", *[text[start:stop] for start, stop in bounds]])
        codes = np.zeros(len(starts), np.int64)
        codes[irregular] = encoded.codes[1:]
        return CategoricalArray(encoded.categories, codes)


@lru_cache(maxsize=1)
def encode_text(text: str) -> EncodedText:
    """Tokenize `text`. The last result is cached, since several stages read each book in turn."""
    return EncodedText(text)


def _measure_lengths(items: list[str]) -> Ints:
    return np.fromiter(map(len, items), np.int64, len(items))


def _compute_offsets(sizes: Ints) -> Ints:
    return np.cumsum(sizes) - sizes
