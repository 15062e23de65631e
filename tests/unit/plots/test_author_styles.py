"""The markers of authors, and the sample of a large corpus."""

from collections import Counter

import pandas as pd

from novel_topology.plots.styles import assign_markers, sample_stratified


def test_assign_markers_distinguishes_fifty_authors_and_unknown():
    markers = assign_markers([str(index) for index in range(50)])
    assert len(set(markers.values())) == 51


def test_sample_stratified_keeps_unknown_books_and_small_authors():
    novels = pd.DataFrame({"author": ["Big"] * 50 + ["Small"] * 3 + [""] * 4})
    assert Counter(sample_stratified(novels, 14)["author"]) == {"Big": 7, "Small": 3, "": 4}
