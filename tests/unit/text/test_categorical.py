"""The encoded text, and what builds on it, against simple reference implementations."""

import re
import zlib
from collections import Counter

import numpy as np
import pytest

from novel_topology.corpus.deduplication import compute_fingerprint
from novel_topology.text.categorical import CategoricalArray, encode_text
from novel_topology.text.tokenization import WORD, tokenize

ALPHABET = list("aaaAßé1    \n\t'-_.?漢😀\u0301")


def generate_random_text(seed):
    rng = np.random.default_rng(seed)
    length = rng.choice([0, 1, 30, 3000])
    return "".join(rng.choice(ALPHABET, length))


@pytest.mark.parametrize("seed", range(20))
def test_encode_text_matches_the_word_pattern(seed):
    text = generate_random_text(seed)
    encoded = encode_text(text)
    assert list(encoded.words) == tokenize(text)
    assert list(encoded.gaps) == WORD.split(text)
    assert list(encoded.chunks) == re.split("[ \n]", text)


def test_categorical_array_ignores_unused_categories():
    items = CategoricalArray.from_items(["a", "", "B", "a", "b"]).take(np.array([0, 2, 3, 4]))
    assert items.map_categories(str.lower).count_items() == Counter(a=2, b=2)
    assert items.find_indices(lambda item: item[0] == "a").tolist() == [0, 2]
    assert items.map_to_array(ord, int).tolist() == [97, 66, 97, 98]


@pytest.mark.parametrize("seed", range(10))
def test_compute_fingerprint_keeps_the_smallest_checksums_of_8_grams(seed):
    words = [*tokenize(generate_random_text(seed)), "x" * 900, *"abcdefg"]
    ngrams = (" ".join(words[start : start + 8]) for start in range(len(words) - 7))
    expected = sorted({zlib.crc32(ngram.casefold().encode()) for ngram in ngrams})[:400]
    assert compute_fingerprint(words) == expected
    assert compute_fingerprint(CategoricalArray.from_items(words)) == expected
