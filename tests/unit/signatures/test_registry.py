"""A new feature set needs only its module and, unless it reads only the cast, its declaration."""

import re
import sys
from copy import copy
from importlib import invalidate_caches

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler

import novel_topology as nt
from novel_topology import signatures
from novel_topology.methods import build_pipeline_spec
from novel_topology.signatures import extraction
from novel_topology.signatures.registry import FEATURE_SETS, FeatureSet
from support.cross_validation import QUICK_FOLDS, load_three_novelists
from support.workflow import ROOT

WORDS_MODULE = """
def signature(words, length):
    return [words.get(word, 0) / length for word in ("the", "of")]

def columns(top):
    return ["the", "of"]
"""
OPTIONAL_CAST_MODULE = """
def signature(cast, length, *, use):
    return [length, len(cast[0]) if "names" in use else float("nan")]
"""


def read_documented_module(name):
    """Return the first Python block after the file name `name`.py in docs/signatures.md."""
    page = (ROOT / "docs/signatures.md").read_text()
    return re.search(rf"`{name}\.py`.*?```python\n(.*?)```", page, re.S)[1]


@pytest.fixture
def add_feature_set(tmp_path, monkeypatch):
    """A function that adds a module to `novel_topology.signatures`, and returns its pipeline."""
    monkeypatch.setattr(signatures, "__path__", [*signatures.__path__, str(tmp_path)])

    def add(name, source, declaration=None):
        (tmp_path / f"{name}.py").write_text(source)
        invalidate_caches()
        if declaration:
            monkeypatch.setitem(FEATURE_SETS, name, declaration)
        monkeypatch.setitem(nt.METHODS, name, nt.Method("A test", signature=name))
        return nt.make_method(name)

    yield add
    extraction._import_feature_module.cache_clear()
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(f"{signatures.__name__}.{path.stem}", None)


@pytest.fixture
def pair():
    corpus = load_three_novelists()
    return corpus[corpus["author"] != "Jane Austen"]


def check_method(method, corpus, expected_features, expected_columns):
    """Check `method` as a pipeline, in `cross_validate_pairs` and in `book_distances`."""
    books, authors = corpus["book"], corpus["author"]
    scores = StandardScaler().fit_transform(expected_features)
    transformer = method.fit(books, authors)[:-1]
    assert transformer.transform(books) == pytest.approx(scores)
    assert list(transformer.get_feature_names_out()) == expected_columns
    (accuracy,) = nt.cross_validate_pairs(method, books, authors, cv=QUICK_FOLDS)["accuracy"]
    fold_scores = cross_val_score(method, books, authors, cv=QUICK_FOLDS, error_score="raise")
    assert accuracy == pytest.approx(100 * fold_scores.mean(), abs=0.006)
    assert nt.book_distances(method, books).to_numpy() == pytest.approx(cdist(scores, scores))


def test_unregistered_cast_only_module_works_as_documented(add_feature_set, pair):
    method = add_feature_set("entrances", read_documented_module("entrances"))
    # A cast with fewer than 10 characters is padded.
    expected = np.ones((len(pair), 10))
    for row, book in enumerate(pair["book"]):
        for rank, character in enumerate(nt.find_cast(book)):
            expected[row, rank] = character.positions[0] / book.length
    check_method(method, pair, expected, [f"entrances_{rank}" for rank in range(1, 11)])
    assert build_pipeline_spec(nt.METHODS["entrances"]).needs == ("cast",)


def test_registered_module_reading_marks_works_as_documented(add_feature_set, pair):
    method = add_feature_set("dashes", read_documented_module("dashes"), FeatureSet(("marks",)))
    expected = [[np.mean((book.marks & nt.Mark.DASH.value) > 0)] for book in pair["book"]]
    check_method(method, pair, expected, ["dashes_per_word"])
    assert build_pipeline_spec(nt.METHODS["dashes"]).inputs == ("marks",)


def test_registered_module_reading_words_works_as_method(add_feature_set, pair):
    method = add_feature_set("articles", WORDS_MODULE, FeatureSet(("words", "length")))
    expected = [
        [book.words["the"] / book.length, book.words["of"] / book.length] for book in pair["book"]
    ]
    check_method(method, pair, expected, ["the", "of"])
    assert build_pipeline_spec(nt.METHODS["articles"]).inputs == ("words",)


def test_module_reading_words_rejects_books_in_several_languages(add_feature_set, pair):
    method = add_feature_set("articles", WORDS_MODULE, FeatureSet(("words", "length")))
    english = pair["book"].iloc[0]
    french = copy(english)
    french.language = "fr"
    with pytest.raises(nt.InputError, match="en, fr"):
        nt.book_distances(method, {"english": english, "french": french})


def test_book_without_cast_is_rejected_only_if_cast_is_required(add_feature_set):
    book = nt.Book.from_mentions([], 100)
    optional = FeatureSet(parts=("size", "names"), cast_part="names")
    method = add_feature_set("optional", OPTIONAL_CAST_MODULE, optional)
    assert np.array_equal(method[0].transform([book]), [[100, np.nan]], equal_nan=True)
    method = add_feature_set("required", OPTIONAL_CAST_MODULE, FeatureSet(parts=("size", "names")))
    with pytest.raises(nt.InputError, match="0 of the 5 names"):
        method[0].transform([book])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"inputs": ("text",)}, "inputs is"),
        ({"inputs": "marks"}, "inputs is"),
        ({"cast_part": "names"}, "cast_part is"),
        ({"inputs": ("marks",), "parts": ("names",), "cast_part": "names"}, "cast_part is"),
    ],
)
def test_feature_set_rejects_inconsistent_declaration(arguments, message):
    with pytest.raises(ValueError, match=message):
        FeatureSet(**arguments)
