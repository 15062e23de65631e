import numpy as np
import pytest

import novel_topology as nt
from novel_topology.signatures.extraction import compute_signatures, get_feature_names
from novel_topology.verification.background import load_shipped_background
from novel_topology.verification.extraction import UnsupportedComparisonError, extract_features
from support.authors import generate_book, make_book


@pytest.fixture(scope="module")
def emma():
    return nt.read_corpus("novelists")["book"]["emma"]


@pytest.mark.parametrize("name", ["marks", "cadence"])
def test_extract_features_of_background_book_matches_shipped_values(emma, name):
    background = load_shipped_background(name)
    features = extract_features(background, emma)
    assert np.abs(background.samples.values - features.values).max(axis=1).min() < 0.002


@pytest.mark.parametrize("name", ["marks", "cadence"])
def test_signature_columns_match_shipped_feature_names(emma, name):
    background = load_shipped_background(name)
    source = background.feature_set.source
    is_used = np.isfinite(compute_signatures([emma], source.params)[0])
    columns = np.array(get_feature_names(source.params))[is_used]
    assert [source.format_feature_name(column) for column in columns] == background.feature_names


def test_extract_features_of_book_without_paragraphs_is_unsupported():
    book = make_book(generate_book("A", "One line").text.replace("\n", " "), title="One line")
    with pytest.raises(UnsupportedComparisonError, match="“One line” lacks"):
        extract_features(load_shipped_background("marks"), book)
    assert "mentions" not in vars(book)
