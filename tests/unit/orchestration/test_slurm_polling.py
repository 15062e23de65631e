"""The Slurm plugin's real polling code, run against fake Slurm commands and a simulated clock."""

import asyncio
import os
import shutil
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import yaml
from snakemake_executor_plugin_slurm import Executor, ExecutorSettings

from novel_topology.errors import InputError
from orchestration.slurm_polling import check_slurm_polling
from support.workflow import ROOT

PROFILE = yaml.safe_load((ROOT / "profiles/slurm/config.yaml").read_text())
PROFILE_INTERVAL = PROFILE["slurm-init-seconds-before-status-checks"]
PLUGIN_INTERVAL = ExecutorSettings.init_seconds_before_status_checks
# The job ends just after this poll, by which time the interval has reached its maximum.
LAST_RUNNING_POLL = 16


@pytest.fixture
def install_commands(tmp_path, monkeypatch):
    """Return a function that replaces PATH with fake commands for a cluster with one job."""
    (tmp_path / "which").symlink_to(shutil.which("which"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def write_commands(min_job_age, accounting):
        state = '[ "$SECONDS_SINCE_END" -lt 0 ] && echo "1|RUNNING" || echo "1|COMPLETED"'
        scripts = {
            "scontrol": f"echo 'MinJobAge = {min_job_age} sec'",
            "squeue": f'[ "$SECONDS_SINCE_END" -gt {min_job_age} ] && exit 0\n{state}',
        }
        if accounting == "enabled":
            scripts["sacct"] = state
        elif accounting == "disabled":
            scripts["sacct"] = "echo 'Slurm accounting storage is disabled' >&2; exit 1"
        for name, script in scripts.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("SECONDS_SINCE_END", "-1")
    return write_commands


def make_workflow(interval, command=PROFILE["slurm-status-command"]):
    settings = ExecutorSettings(status_command=command, init_seconds_before_status_checks=interval)
    return SimpleNamespace(
        executor_plugin=SimpleNamespace(name="slurm"), executor_settings=settings
    )


async def detect_completion(workflow):
    """Return whether the plugin reports the job's success within ten polls of its end."""
    executor = MagicMock(workflow=workflow, run_uuid="run", status_rate_limiter=nullcontext())
    executor.get_status_command = lambda: Executor.get_status_command(executor)
    executor.next_seconds_between_status_checks = (
        workflow.executor_settings.init_seconds_before_status_checks
    )
    for counter in ("calls", "failures", "total_seconds", "min_seconds", "max_seconds"):
        setattr(executor, f"_status_query_{counter}", 0)
    jobs = [MagicMock(external_jobid="1")]
    seconds_since_end = -1
    for poll_index in range(LAST_RUNNING_POLL + 10):
        os.environ["SECONDS_SINCE_END"] = str(seconds_since_end)
        jobs = [job async for job in Executor.check_active_jobs(executor, jobs)]
        if not jobs:
            return executor.report_job_success.called
        if poll_index >= LAST_RUNNING_POLL:
            seconds_since_end += executor.next_seconds_between_status_checks
    return False


@pytest.mark.parametrize("min_job_age", [120, 150, 178])
def test_polling_at_default_interval_hangs_and_is_rejected(install_commands, min_job_age):
    install_commands(min_job_age, "enabled")
    workflow = make_workflow(PLUGIN_INTERVAL)
    assert not asyncio.run(detect_completion(workflow))
    with pytest.raises(InputError, match=f"MinJobAge is {min_job_age} s.*sacct"):
        check_slurm_polling(workflow)


@pytest.mark.parametrize("accounting", ["enabled", "disabled", "uninstalled"])
@pytest.mark.parametrize("min_job_age", [60, 120, 178, 195, 300])
def test_profile_detects_completion_or_is_rejected(install_commands, min_job_age, accounting):
    install_commands(min_job_age, accounting)
    workflow = make_workflow(PROFILE_INTERVAL)
    expected = accounting == "enabled" or min_job_age >= 195
    assert asyncio.run(detect_completion(workflow)) == expected
    with nullcontext() if expected else pytest.raises(InputError, match=f"{min_job_age} s"):
        check_slurm_polling(workflow)


def test_check_slurm_polling_rejects_sacct_without_accounting(install_commands):
    install_commands(300, "disabled")
    with pytest.raises(InputError, match=r"storage is disabled.*slurm-status-command: squeue"):
        check_slurm_polling(make_workflow(PROFILE_INTERVAL, "sacct"))


def test_check_slurm_polling_ignores_other_executors():
    check_slurm_polling(SimpleNamespace(executor_plugin=SimpleNamespace(name="local")))
