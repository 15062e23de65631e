from dataclasses import replace

import numpy as np
import pytest

import novel_topology as nt
from novel_topology.signatures.registry import CADENCE_PARTS
from support.cross_validation import load_novelists


@pytest.fixture
def emma():
    return load_novelists()["book"]["emma"]


def test_cadences_set_params_use_makes_other_parts_nan(emma):
    method = nt.make_method("cadence").set_params(cadences__use=["sentences"])
    features = method[:1].set_output(transform="pandas").transform([emma]).iloc[0]
    barcodes = {column.rpartition("_")[0] for column in features.dropna().index}
    assert barcodes == {"sentences", "short_sentences", "long_sentences"}
    assert len(features) == 433


def test_cadences_with_name_plain_returns_words_per_mark(emma):
    features = nt.Cadences("plain").set_output(transform="pandas").transform([emma])
    comma_count = np.count_nonzero(emma.marks & nt.Mark.COMMA.value)
    assert features.shape == (1, 10)
    assert features["words_per_comma"][0] == pytest.approx(np.log(emma.length / (comma_count + 1)))


def test_cadences_rejects_unknown_part(emma):
    with pytest.raises(ValueError, match=", ".join(CADENCE_PARTS)):
        nt.Cadences(use=["commas"]).transform([emma])


@pytest.mark.parametrize(("name", "message"), [("beat", "one of"), ("cadence", "Use Cadences")])
def test_signatures_rejects_name_of_no_cast_only_feature_set(emma, name, message):
    with pytest.raises(ValueError, match=message):
        nt.Signatures(name).transform([nt.find_cast(emma)])


def test_cadence_attributes_book_without_paragraphs(data):
    corpus = load_novelists()
    train = corpus.drop("persuasion")
    method = nt.make_method("cadence").fit(train["book"], train["author"])
    original = corpus["book"]["persuasion"]
    text = nt.read_book(data / "gutenberg/105.txt").text
    book = replace(original, text=text.replace("\n", " "))
    book.mentions = original.mentions
    assert np.isnan(method[0].transform([book])).any()
    assert method.predict([book]).tolist() == ["Jane Austen"]
