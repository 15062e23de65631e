"""Device selection, with CUDA mocked."""

from itertools import repeat
from unittest.mock import Mock

import flair
import pytest
import torch

from novel_topology.errors import InputError
from novel_topology.ner import device
from novel_topology.ner.tagger import load_tagger, open_tagger
from support.taggers import STORY, list_top_names, store_model, tag_text


def test_flair_default_device_is_ignored_without_gpu(tiny_model, tmp_path, monkeypatch):
    # Tensors on the meta device have no data, so any use of Flair's default device fails.
    monkeypatch.setattr("flair.device", torch.device("meta"))
    tagger_path = store_model(tiny_model, tmp_path)
    state = torch.load(tagger_path, weights_only=False)
    assert {weights.device.type for weights in state["state_dict"].values()} == {"cpu"}
    assert list_top_names(tag_text(STORY, tagger_path)) == ["Hale", "Ada Finch", "Ben", "Cora"]
    assert flair.device.type == "meta"


def test_load_tagger_moves_weights_to_the_selected_device(tiny_tagger, monkeypatch):
    monkeypatch.setattr("novel_topology.ner.tagger.select_device", lambda gpu: torch.device("meta"))
    tagger = load_tagger(tiny_tagger, gpu=True)
    assert {weights.device.type for weights in tagger._model.parameters()} == {"meta"}


@pytest.fixture
def fake_cuda(monkeypatch):
    """Mock a working CUDA installation, and return the mocks so that a test can break one."""
    mocks = {"is_built": Mock(return_value=True), "init": Mock(), "kernel": Mock()}
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3")
    monkeypatch.setattr(torch.backends.cuda, "is_built", mocks["is_built"])
    monkeypatch.setattr(torch.cuda, "init", mocks["init"])
    monkeypatch.setattr(device, "_run_test_kernel", mocks["kernel"])
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "Tesla V100")
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (7, 0))
    monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: ["sm_75", "sm_90"])
    return mocks


@pytest.mark.parametrize(
    ("step", "result", "expected"),
    [
        ("is_built", False, "CPU-only build"),
        ("init", RuntimeError("Found no NVIDIA driver on your system."), "no NVIDIA driver"),
        ("init", RuntimeError("No CUDA GPUs are available"), "VISIBLE_DEVICES='3'.*No CUDA GPUs"),
        (
            "kernel",
            RuntimeError("CUDA error: no kernel image is available for execution on the device"),
            r"V100 has compute capability 7\.0.*only for sm_75, sm_90",
        ),
        ("kernel", RuntimeError("CUDA error: out of memory\nDetails"), r"out of memory\)"),
    ],
)
def test_unusable_gpu_raises_with_the_cause(
    tiny_model, tiny_tagger, fake_cuda, step, result, expected
):
    fake_cuda[step].side_effect = repeat(result)
    with pytest.raises(InputError, match=expected):
        load_tagger(tiny_tagger, gpu=True)
    with pytest.raises(InputError, match=expected):
        open_tagger(str(tiny_model), gpu=True)


@pytest.mark.parametrize(("flair_device", "expected"), [("cpu", "cuda"), ("cuda:1", "cuda:1")])
def test_select_device_never_returns_the_cpu_for_gpu(
    fake_cuda, monkeypatch, flair_device, expected
):
    monkeypatch.setattr("flair.device", torch.device(flair_device))
    assert device.select_device(gpu=False) == device.CPU
    fake_cuda["init"].assert_not_called()
    assert device.select_device(gpu=True) == torch.device(expected)
