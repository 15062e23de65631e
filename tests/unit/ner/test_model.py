"""Fetching and storing a model."""

import json
import re
import sys
from types import ModuleType

import pytest
import torch
from flair.class_utils import lazy_import
from huggingface_hub.errors import EntryNotFoundError
from transformers import AutoConfig, AutoModelForTokenClassification, BertConfig, BertModel

from novel_topology.errors import InputError
from novel_topology.ner.model import DEFAULT_MODEL, PINNED_REVISIONS, fetch_model
from novel_topology.ner.tagger import load_tagger
from support.taggers import STORY, store_model, tag_text


def read_provenance(tagger_path):
    return json.loads(tagger_path.with_name("model.json").read_text())


def test_fetch_model_records_the_commit_or_checksum(tiny_tagger, default_tagger):
    provenance = read_provenance(default_tagger)
    assert provenance["name"] == DEFAULT_MODEL
    assert provenance["revision"] == PINNED_REVISIONS[DEFAULT_MODEL]
    assert re.fullmatch(r"sha256:\w{64}", read_provenance(tiny_tagger)["revision"])


def test_fetch_model_writes_only_the_given_paths(tiny_model, tmp_path):
    paths = [tmp_path / "a/weights.pt", tmp_path / "b/source.json"]
    fetch_model(str(tiny_model), "", *paths)
    assert sorted(tmp_path.glob("*/*")) == paths


def test_fetch_model_names_a_missing_optional_package(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    monkeypatch.setattr(
        "flair.nn.Classifier.load", lambda _: lazy_import("word-embeddings", "gensim", None)
    )
    with pytest.raises(InputError, match=r"not installed.*gensim.*flair\[word-embeddings\]"):
        store_model(tiny_model, tmp_path)


@pytest.mark.parametrize("has_class_name", [True, False], ids=["current", "legacy"])
def test_missing_package_of_a_pickled_object_is_named(
    tiny_tagger, tmp_path, monkeypatch, has_class_name
):
    state = torch.load(tiny_tagger, weights_only=False)
    if not has_class_name:
        del state["__cls__"]
    package = ModuleType("absent_embeddings")
    package.Vectors = type("Vectors", (), {"__module__": package.__name__})
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, package.__name__, package)
        torch.save(state | {"embeddings": package.Vectors()}, tmp_path / "tagger.pt")
    expected = "needs the package 'absent_embeddings', which is not installed"
    with pytest.raises(InputError, match=expected):
        store_model(tmp_path / "tagger.pt", tmp_path / "model")
    with pytest.raises(InputError, match=expected):
        load_tagger(tmp_path / "tagger.pt")


def test_fetch_model_rejects_unusable_models_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    (tmp_path / "invalid.pt").write_text("not a model")
    sizes = {"hidden_size": 4, "num_attention_heads": 1, "num_hidden_layers": 1}
    BertModel(BertConfig(**sizes)).save_pretrained(tmp_path / "encoder")
    config = AutoConfig.for_model("modernbert", **sizes)
    AutoModelForTokenClassification.from_config(config).save_pretrained(tmp_path / "with_head")
    for model, revision, message in [
        (tmp_path / "with_head", "", r"cannot represent \(head\)"),
        ("nobody/nothing", "", "name, its revision and the network"),
        (tmp_path / "missing.pt", "", "no such file"),
        (tmp_path / "invalid.pt", "", "Cannot load"),
        (tmp_path / "invalid.pt", "main", "no revisions"),
        (tmp_path / "encoder", "", "not trained to tag words"),
    ]:
        with pytest.raises(InputError, match=message):
            store_model(model, tmp_path / "model", revision)
    assert not (tmp_path / "model").exists()


def test_fetch_model_reads_a_flair_repository(tiny_model, tiny_tagger, tmp_path, monkeypatch):
    def download_file(repository, file_name, revision):
        if file_name != "pytorch_model.bin":
            raise EntryNotFoundError(file_name)
        path = tmp_path / revision / file_name
        path.parent.mkdir()
        path.symlink_to(tiny_model)
        return str(path)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download_file)
    tagger_path = store_model("someone/tagger", tmp_path, "abc123")
    assert read_provenance(tagger_path)["revision"] == "abc123"
    assert tag_text(STORY, tagger_path) == tag_text(STORY, tiny_tagger)
