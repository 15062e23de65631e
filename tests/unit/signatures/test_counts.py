import numpy as np
import pytest

from novel_topology.signatures import counts

CAST = [np.array([0, 3, 20]), np.array([8, 9]), np.array([], dtype=int)]


@pytest.mark.parametrize(("with_length", "expected"), [(False, [3, 2, 0]), (True, [3, 2, 0, 99])])
def test_signature_is_log1p_of_mention_counts(with_length, expected):
    assert np.expm1(counts.signature(CAST, 99, with_length=with_length)) == pytest.approx(expected)
    assert len(counts.columns(3, with_length=with_length)) == len(expected)
