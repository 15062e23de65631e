import pandas as pd
import pytest

import novel_topology as nt
from support.profiles import make_random_book


def test_hybrid_pandas_output_with_unsorted_index_matches_array_output():
    books = pd.Series([make_random_book(seed) for seed in range(3)], index=[2, 0, 1])
    transformer = nt.make_method("hybrid")[:1]
    expected = transformer.fit_transform(books)
    frame = transformer.set_output(transform="pandas").fit_transform(books)
    assert frame.to_numpy() == pytest.approx(expected)
