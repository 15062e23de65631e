"""What planning and the short jobs may import, checked by importing them."""

import subprocess
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.workflow import ROOT, STORIES

SLOW_LIBRARIES = {"pandas", "sklearn", "scipy", "matplotlib", "networkx", "pooch", "pydantic"}


def list_required_distributions(name, visited):
    visited.add(canonicalize_name(name))
    for requirement in map(Requirement, metadata.requires(name) or []):
        is_needed = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if is_needed and canonicalize_name(requirement.name) not in visited:
            list_required_distributions(requirement.name, visited)
    return visited


@pytest.mark.parametrize("corpus", ["novelists", STORIES])
def test_planning_needs_only_snakemakes_own_dependencies(tmp_path, corpus):
    available = list_required_distributions("snakemake", set())
    missing_modules = {
        module
        for module, distributions in metadata.packages_distributions().items()
        if available.isdisjoint(map(canonicalize_name, distributions))
        # Snakemake imports every plugin that is installed.
        and not module.startswith(("snakemake_", "novel_topology"))
    }
    assert {"lazy_loader", "lxml", "msgspec", "numpy", "rich"} <= missing_modules
    # A None in sys.modules makes an import fail, even if a plugin has imported the module before.
    (tmp_path / "Snakefile").write_text(
        f"import sys\nsys.modules.update(dict.fromkeys({sorted(missing_modules)!r}))\n"
        f"include: {str(ROOT / 'Snakefile')!r}\n"
    )
    (tmp_path / "mystery.txt").write_text("It was the best of times. " * 100)
    command = [sys.executable, "-m", "snakemake", "all", "--dry-run", "--quiet", "rules"]
    command += ["--config", f"corpus={corpus}", "unknown=mystery.txt"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    assert "cross_validate" in process.stdout


@pytest.mark.parametrize(
    ("job_name", "allowed"),
    [
        ("unpack_precomputed", set()),
        ("compute_character_distances", set()),
        ("compute_diagram", set()),
        ("cross_validate_pair", set()),
        ("import_mentions", {"pydantic"}),
        ("clean_text", {"pydantic"}),
    ],
)
def test_short_job_imports_no_slow_library(job_name, allowed):
    code = f"import sys, orchestration.runtime.runner, jobs.{job_name}; print(*sys.modules)"
    command = [sys.executable, "-c", code]
    modules = set(
        subprocess.check_output(command, cwd=ROOT / "workflow_scripts", text=True).split()
    )
    assert f"jobs.{job_name}" in modules
    assert not modules & (SLOW_LIBRARIES - allowed)
