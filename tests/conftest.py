import os
from pathlib import Path

import pytest

from support.requirements import require

SLOWEST_MODULES = ("test_conda", "test_slurm", "test_novelists", "test_reruns")

# Without bytecode files, thousands of short jobs would each compile their imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if "PYTEST_XDIST_WORKER" in os.environ:
    # The workers already occupy every core, so further threads would only spin.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")


@pytest.fixture(scope="session")
def data():
    """The directory of reference books, gold annotations and the authors' results."""
    directory = os.environ.get("NOVEL_TOPOLOGY_DATA")
    require(directory and Path(directory).is_dir(), "NOVEL_TOPOLOGY_DATA names no data directory")
    return Path(directory).resolve()


def pytest_collection_modifyitems(items):
    """Start the slowest tests first, and run each module's quick tests on one worker."""

    def get_priority(item):
        if not item.get_closest_marker("slow"):
            return len(SLOWEST_MODULES) + 1
        return [*SLOWEST_MODULES, item.path.stem].index(item.path.stem)

    items.sort(key=get_priority)
    for item in items:
        if not (item.get_closest_marker("slow") or item.get_closest_marker("xdist_group")):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
