"""Pause the garbage collector, whose full scans are slow once PyTorch is imported."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def pause_garbage_collection(*, freeze: bool = False) -> Iterator[None]:
    """Disable the collector within the block, and then restore its previous state.

    `freeze` also exempts all existing objects from later collections. It affects the whole
    process, so only a job may use it.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if freeze:
            gc.freeze()
        if was_enabled:
            gc.enable()
