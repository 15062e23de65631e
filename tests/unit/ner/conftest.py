"""Stored taggers, which the tests of `ner` share."""

import pytest

from novel_topology.ner.model import DEFAULT_MODEL
from support.taggers import save_tiny_tagger, store_model


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The path of a native Flair file that knows the names in `STORY`."""
    path = tmp_path_factory.mktemp("tiny_model") / "tiny.pt"
    persons = ["Mr", "Hale", "Ada", "Finch", "Ben", "Cora", "明"]
    save_tiny_tagger(path, persons, places=["Leeds", "York"])
    return path


@pytest.fixture(scope="session")
def tiny_tagger(tiny_model, tmp_path_factory):
    """The path of `tiny_model` as `fetch_model` stores it."""
    return store_model(tiny_model, tmp_path_factory.mktemp("tiny_tagger"))


@pytest.fixture(scope="session")
def default_tagger(tmp_path_factory):
    """The path of the default model as `fetch_model` stores it."""
    return store_model(DEFAULT_MODEL, tmp_path_factory.mktemp("default_tagger"))
