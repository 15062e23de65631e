"""A job receives the values that its rule passed."""

import os
from pathlib import Path

import pytest

from novel_topology.characters.corrections import Correction
from novel_topology.corpus.loading import load_corpus
from novel_topology.corpus.novel import Corpus
from novel_topology.methods import METHODS, PipelineSpec, build_pipeline_spec
from novel_topology.settings import Ner
from orchestration.planning.job_params import build_hashed_params, encode_arguments
from orchestration.runtime.books import StoredBooks
from orchestration.runtime.runner import decode_arguments


def round_trip(value, annotation):
    return decode_arguments(encode_arguments({"value": value}), {"value": annotation})["value"]


@pytest.mark.parametrize("name", METHODS)
def test_round_trip_preserves_every_pipeline_spec(name):
    spec = build_pipeline_spec(METHODS[name])
    assert round_trip(spec, PipelineSpec) == spec


def test_round_trip_preserves_a_corpus():
    corpus = load_corpus("bilingual")
    assert round_trip(corpus, Corpus) == corpus


@pytest.mark.parametrize("name", ["a 'b' \"c\" {d} $(e)\n", "Brontë", os.fsdecode(b"caf\xe9")])
def test_round_trip_preserves_any_file_name(name):
    assert round_trip(Path(name), Path) == Path(name)
    assert round_trip(name, str) == name


def test_double_underscore_nests_an_argument():
    corrections = {"emma": [Correction("Taylor", "Weston", end=5)]}
    values = {"books__marks": ["a.npy"], "books__corrections": corrections, "books__ner": Ner()}
    arguments = decode_arguments(encode_arguments(values), {"books": StoredBooks})
    assert arguments == {
        "books": StoredBooks(marks=[Path("a.npy")], corrections=corrections, ner=Ner())
    }


def test_digest_depends_on_the_job_and_the_hashed_values_alone():
    def compute_digest(job_name="compute_diagram", interpreter="python", **values):
        return build_hashed_params(interpreter, job_name, **values)["digest"](None)

    digest = compute_digest(max_dimension=1)
    assert digest == compute_digest(max_dimension=lambda wildcards: 1)
    assert digest == compute_digest(interpreter="other", max_dimension=1, unhashed={"path": "a"})
    assert digest != compute_digest(max_dimension=2)
    assert digest != compute_digest(max_dimension=1, _checksum="a")
    assert digest != compute_digest("list_novels", max_dimension=1)
