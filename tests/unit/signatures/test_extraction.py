import numpy as np
import pytest

from novel_topology.characters.cast import Cast, Character
from novel_topology.signatures import counts, plain
from novel_topology.signatures.extraction import compute_cast_signature, get_signature_columns


def test_get_signature_columns_numbers_features_of_module_without_columns(monkeypatch):
    monkeypatch.delattr(counts, "columns")
    names = get_signature_columns("counts", 2, with_length=True)
    assert names == ["counts_1", "counts_2", "counts_3"]


def test_get_signature_columns_requires_columns_of_module_that_needs_books(monkeypatch):
    monkeypatch.delattr(plain, "columns")
    with pytest.raises(ValueError, match="must define `columns`"):
        get_signature_columns("plain", 2)


def test_compute_cast_signature_rejects_non_finite_features(monkeypatch):
    monkeypatch.setattr(counts, "signature", lambda cast, length: [np.nan])
    with pytest.raises(ValueError, match="must return finite numbers"):
        compute_cast_signature(Cast([Character("Ann", [0])], 10, 2), "counts")
