from collections import Counter

import numpy as np
import pytest

from novel_topology.lang.registry import get_language
from novel_topology.text.tokenization import tokenize
from novel_topology.text.word_counts import count_words

ENGLISH = get_language("en")


def test_count_words_folds_case_and_drops_numerals():
    counts = count_words("\"Well-known—Émile's,\" said ÉMILE'S 2nd. 'Well!'", ENGLISH)
    assert counts == {"well": 2, "known": 1, "émile's": 2, "said": 1}


@pytest.mark.parametrize("seed", range(10))
def test_count_words_matches_counter_of_tokens(seed):
    text = "".join(np.random.default_rng(seed).choice(list("aAé1 \n'-_.漢"), 500))
    expected = Counter(word for word in tokenize(text.lower()) if word[0].isalpha())
    assert count_words(text, ENGLISH) == expected


def test_tokenize_drops_leading_and_trailing_apostrophes():
    assert tokenize("the girls' hats, 'tis Emma's") == ["the", "girls", "hats", "tis", "Emma's"]
