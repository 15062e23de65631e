"""Canaries for the defects of Snakemake that orchestration/patches/ works around.

Each canary asserts the correct behaviour of unpatched Snakemake. When a new release fixes the
defect, the strict xfail fails, and its reason names the patch to remove. Preconditions raise
CalledProcessError, so they cannot pass for the expected failure.
"""

import shutil
import subprocess
import sys

import pytest

from support.deployment import link_interpreter
from support.workflow import ROOT

SNAKEFILE = """
rule last:
    input: "first.txt"
    output: "last.txt"
    shell: "cp {input} {output}"

rule first:
    output: "first.txt"
    params: value=config["value"]
    shell: "test ! -e broken && echo {params.value} > {output}"
"""
# The local executor starts a `run:` job with the same command as a cluster executor.
SPAWNING_SNAKEFILE = """
rule spawned:
    output: touch("done")
    run: pass
"""
COUNT_WAKEUPS = """
import threading, types
from snakemake.scheduling.job_scheduler import JobScheduler
scheduler = types.SimpleNamespace(_open_jobs=threading.Semaphore(0))
for _ in range(5):
    JobScheduler._schedule_reevalutation(scheduler, 1)
for thread in threading.enumerate():
    if isinstance(thread, threading.Timer):
        thread.join()
print(sum(scheduler._open_jobs.acquire(blocking=False) for _ in range(9)))
"""


def mark_canary(patch_name):
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=f"needs {patch_name}")


def format_patch_call(module, function):
    return (
        f"import sys; sys.path.insert(0, {str(ROOT / 'workflow_scripts')!r})\n"
        f"from orchestration.patches.{module} import {function}; {function}()\n"
    )


def run_snakemake(directory, *arguments, python=sys.executable, check=True):
    command = [python, "-m", "snakemake", "--cores=2", *arguments]
    return subprocess.run(command, cwd=directory, capture_output=True, check=check)


@pytest.fixture
def finished_directory(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    run_snakemake(tmp_path, "--config", "value=1")
    return tmp_path


@mark_canary("job_records._discard_failed_job")
def test_snakemake_after_failed_job_recomputes_downstream_output(finished_directory):
    (finished_directory / "broken").touch()
    with pytest.raises(subprocess.CalledProcessError):
        run_snakemake(finished_directory, "--config", "value=2")
    (finished_directory / "broken").unlink()
    run_snakemake(finished_directory, "--config", "value=2")
    assert (finished_directory / "last.txt").read_text() == "2\n"


@mark_canary("job_records._force_unrecorded_outputs")
def test_snakemake_without_job_records_recomputes_output(finished_directory):
    shutil.rmtree(finished_directory / ".snakemake")
    run_snakemake(finished_directory, "--config", "value=2")
    assert (finished_directory / "last.txt").read_text() == "2\n"


@mark_canary("job_records._protect_user_files in place of onstart")
def test_snakemake_module_runs_onstart(tmp_path):
    (tmp_path / "inner.smk").write_text(f'{SNAKEFILE}\nonstart:\n    shell("touch started")\n')
    module = 'module inner:\n    snakefile: "inner.smk"\n    config: {"value": 1}\n'
    (tmp_path / "Snakefile").write_text(f"{module}use rule * from inner\n")
    run_snakemake(tmp_path, "last")
    assert (tmp_path / "started").exists()


@pytest.mark.parametrize(
    "preamble",
    [
        pytest.param("", id="unpatched", marks=mark_canary("quoting")),
        pytest.param(format_patch_call("quoting", "patch_interpreter_quoting"), id="patched"),
    ],
)
def test_spawned_job_starts_from_interpreter_path_with_space(tmp_path, preamble):
    (tmp_path / "Snakefile").write_text(preamble + SPAWNING_SNAKEFILE)
    python = link_interpreter(tmp_path / "my env")
    run_snakemake(tmp_path, "--dry-run", python=python)
    run_snakemake(tmp_path, python=python, check=False)
    assert (tmp_path / "done").exists()


@pytest.mark.parametrize(
    "preamble",
    [
        pytest.param("", id="unpatched", marks=mark_canary("timers")),
        pytest.param(format_patch_call("timers", "patch_scheduler_timers"), id="patched"),
    ],
)
def test_scheduler_after_five_rounds_wakes_once(preamble):
    assert int(subprocess.check_output([sys.executable, "-c", preamble + COUNT_WAKEUPS])) == 1
