from itertools import pairwise, product

import numpy as np
import pytest

from novel_topology.verification.segmentation import decode_viterbi


@pytest.mark.parametrize("seed", range(10))
def test_decode_viterbi_matches_exhaustive_search(seed):
    llrs = np.random.default_rng(seed).normal(size=(6, 3))
    switch_penalty = 0.8

    def compute_total(path):
        switch_count = sum(previous != current for previous, current in pairwise(path))
        return llrs[range(6), path].sum() - switch_penalty * switch_count

    expected = max(product(range(3), repeat=6), key=compute_total)
    assert tuple(decode_viterbi(llrs, switch_penalty)) == expected
