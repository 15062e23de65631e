import numpy as np
import pytest

from novel_topology.lang.registry import get_language
from novel_topology.signatures import plain
from novel_topology.text.marks import find_marks

TEXT = """Ann came in, and sat; it was late. Bob slept.
"Who is there?" asked Bob. "Ann!"
"Yes," said Ann.
Night fell.
"""
WORD_COUNT = 21


def test_signature_is_log_of_words_per_mark():
    words_per_mark = np.exp(plain.signature(find_marks(TEXT, get_language("en"))))
    assert WORD_COUNT / words_per_mark - 1 == pytest.approx([6, 4, 1, 1, 9, 1, 0, 2, 0, 0])
