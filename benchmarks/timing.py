"""Measure time and memory. This imports only the standard library."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from resource import struct_rusage

ROOT = Path(__file__).resolve().parent.parent
SINGLE_THREAD_VARIABLES = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
# A measured subprocess runs on one CPU thread.
SUBPROCESS_ENVIRONMENT = {
    **os.environ,
    **SINGLE_THREAD_VARIABLES,
    "PYTHONPATH": str(ROOT / "workflow_scripts"),
    "CUDA_VISIBLE_DEVICES": "",
}


def time_call[Result](
    function: Callable[[], Result],
    *,
    repeats: int = 1,
    clock: Callable[[], float] = time.perf_counter,
) -> tuple[float, Result]:
    """Return the minimum duration in seconds, by default of wall time, and the last result."""
    durations = []
    for _ in range(repeats):
        start = clock()
        result = function()
        durations.append(clock() - start)
    return min(durations), result


def get_cpu_time() -> float:
    """Return the CPU seconds of this process and its finished children.

    Unlike wall time, this hardly depends on the machine's load.
    """
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def get_peak_megabytes(usage: struct_rusage) -> float:
    """Return `usage.ru_maxrss` in megabytes. macOS reports it in bytes, and Linux in kilobytes."""
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
