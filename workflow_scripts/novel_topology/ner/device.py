"""Select the PyTorch device explicitly. By default, Flair uses any visible GPU."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import flair
import torch

from novel_topology.errors import InputError

CPU = torch.device("cpu")


def select_device(*, gpu: bool) -> torch.device:
    """Return the CPU, or with `gpu=True` a CUDA device that has run a test kernel.

    Raises `InputError` with the cause if there is no such device.
    """
    if not gpu:
        return CPU
    # Flair's default device reflects the index in FLAIR_DEVICE.
    device: torch.device = flair.device if flair.device.type == "cuda" else torch.device("cuda")
    if cause := _diagnose_cuda(device):
        raise InputError(
            f"A GPU was requested for NER, but {cause}. To use the CPU, pass gpu=False, or "
            "remove the GPU resource from the rule tag_mentions."
        )
    return device


@contextmanager
def use_device(device: torch.device) -> Iterator[None]:
    """Set Flair's global device and suppress its INFO messages within the block."""
    previous_device, previous_level = flair.device, flair.logger.level
    flair.device = device
    flair.logger.setLevel("WARNING")
    try:
        yield
    finally:
        flair.device = previous_device
        flair.logger.setLevel(previous_level)


def _diagnose_cuda(device: torch.device) -> str:
    """Return the reason why `device` is unusable, or "" if it runs a kernel."""
    build = f"PyTorch {torch.__version__}"
    if not torch.backends.cuda.is_built():  # type: ignore[no-untyped-call]
        return f"{build} is a CPU-only build"
    try:
        # Unlike `is_available`, this distinguishes a missing or old driver from a missing device.
        torch.cuda.init()  # type: ignore[no-untyped-call]
    except (RuntimeError, torch.cuda.DeferredCudaCallError) as error:
        visible_devices = os.getenv("CUDA_VISIBLE_DEVICES")
        setting = (
            "" if visible_devices is None else f" with CUDA_VISIBLE_DEVICES={visible_devices!r}"
        )
        return f"{build} cannot initialize CUDA{setting} ({_summarize_error(error)})"
    try:
        _run_test_kernel(device)
    except RuntimeError as error:
        if "no kernel image" not in str(error):
            return f"{build} cannot use the device {device} ({_summarize_error(error)})"
        major, minor = torch.cuda.get_device_capability(device)
        return (
            f"{torch.cuda.get_device_name(device)} has compute capability {major}.{minor}, and "
            f"{build} is built only for {', '.join(torch.cuda.get_arch_list())}"
        )
    return ""


def _run_test_kernel(device: torch.device) -> None:
    torch.ones(1, device=device).add(1).item()


def _summarize_error(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
