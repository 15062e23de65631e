"""Deterministic, even sampling."""

import pytest

from novel_topology.ner.sampling import sample_evenly


@pytest.mark.parametrize("size", range(40))
def test_sample_evenly_returns_as_many_distinct_items_as_possible(size):
    assert len(set(sample_evenly(list(range(size)), 10))) == min(size, 10)
