from dataclasses import replace

import numpy as np
import pytest

import novel_topology as nt
from novel_topology.corpus.builtin import RESOURCES
from novel_topology.verification.background import load_shipped_background, read_background
from novel_topology.verification.feature_sets import (
    BACKGROUND_FILES,
    WORDS,
    iter_shipped_backgrounds,
)

# Backgrounds that earlier releases saved have these keys.
ARCHIVE_KEYS = {
    "basis",
    "languages",
    "features",
    "coverage",
    "whitening",
    "books.values",
    "books.lengths",
    "books.authors",
    "calibration.coefficients",
    "calibration.lengths",
    "calibration.percentiles",
}


@pytest.mark.parametrize("name", BACKGROUND_FILES)
def test_save_round_trip_preserves_features_and_z_scores(tmp_path, name):
    original = load_shipped_background(name)
    original.save(tmp_path / "saved")
    restored = read_background(tmp_path / "saved")
    assert restored.feature_set is original.feature_set
    assert restored.feature_names == original.feature_names
    assert np.array_equal(restored.z_scores, original.z_scores)


@pytest.mark.parametrize("name", BACKGROUND_FILES)
def test_save_writes_released_keys_and_arrays(tmp_path, name):
    load_shipped_background(name).save(tmp_path / "saved")
    with (
        np.load(tmp_path / "saved") as saved,
        np.load(RESOURCES / BACKGROUND_FILES[name]) as released,
    ):
        assert set(saved) == set(released) == ARCHIVE_KEYS
        for key in ARCHIVE_KEYS:
            np.testing.assert_array_equal(saved[key], released[key], err_msg=key, strict=True)


@pytest.mark.parametrize("shipped", list(iter_shipped_backgrounds()), ids=lambda item: item.name)
def test_shipped_file_has_declared_feature_set_and_languages(shipped):
    background = load_shipped_background(shipped.name)
    assert background.feature_set is shipped.feature_set
    assert set(background.languages) == shipped.languages


def test_read_background_of_undeclared_feature_set_raises_input_error(tmp_path):
    background = load_shipped_background("words")
    replace(background, feature_set=replace(WORDS, name="rhymes")).save(tmp_path / "saved")
    with pytest.raises(nt.InputError, match="saved: the feature set is 'rhymes'"):
        read_background(tmp_path / "saved")
