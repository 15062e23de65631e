"""The Slurm profile, in a dry run and on a real cluster of one node."""

import re

import pytest

from support.deployment import (
    get_expected_results,
    inject_job_kill,
    link_interpreter,
    list_differing_files,
    make_story_runner,
    read_rule_bodies,
    run_command,
)
from support.slurm import list_submissions, start_cluster
from support.workflow import ROOT, WorkflowRunner, parse_jobs

FAST_POLLING = ("--slurm-init-seconds-before-status-checks=1", "--seconds-between-status-checks=1")


class SlurmRunner(WorkflowRunner):
    """Runs with the Slurm profile, and with the interpreter `python` if that is set."""

    python = None

    def build_command(self, *arguments):
        command = super().build_command(f"--profile={ROOT / 'profiles/slurm'}", *arguments)
        command.remove("--cores=2")
        return [self.python or command[0], *command[1:]]


def list_planned_submissions(runner):
    """List each group of a dry run, and each other job that has a command and is not local."""
    remote_rules = {
        name
        for name, body in read_rule_bodies().items()
        if "shell:" in body and "localrule" not in body
    }
    output = runner.run("--dry-run")
    ungrouped_jobs = [rule for rule, _ in parse_jobs(output) if rule in remote_rules]
    return re.findall(r"Group job (\w+)", output) + ungrouped_jobs


def test_profile_submits_74_books_in_at_most_100_jobs_and_downloads_locally(tmp_path):
    planned = list_planned_submissions(SlurmRunner(tmp_path, precomputed=False))
    assert planned.count("tag_mentions") == 74
    assert len(planned) <= 100
    assert not {"download", "fetch_model"} & set(planned)


@pytest.mark.slow
def test_cluster_run_matches_local_results_and_retries_with_doubled_resources(
    tmp_path, tmp_path_factory, monkeypatch
):
    runner = make_story_runner(tmp_path / "on a cluster", SlurmRunner)
    runner.python = link_interpreter(tmp_path / "my env")
    planned = list_planned_submissions(runner)
    inject_job_kill(runner, monkeypatch, "tag_mentions", "the-night-ferry")
    with start_cluster(monkeypatch):
        output = runner.run(*FAST_POLLING)
        submitted = list_submissions()
    expected = get_expected_results(tmp_path_factory)
    assert list_differing_files(runner.read_published_files(), expected) == []
    assert "localrule fetch_model" in output
    assert "SLURM run ID" in runner.printed
    assert runner.printed.endswith("report.html\n")
    assert len(runner.printed.splitlines()) <= 80

    assert len(submitted) == len(planned) + 1
    assert not any("gpu" in job.get("TresPerJob", "") for job in submitted)
    attempts = [job for job in submitted if job["Comment"].endswith("s_the-night-ferry")]
    assert [job["JobState"] for job in attempts] == ["FAILED", "COMPLETED"]
    assert [job["TimeLimit"] for job in attempts] == ["00:10:00", "00:20:00"]
    assert [job["MinMemoryNode"] for job in attempts] == ["1800M", "3600M"]


@pytest.mark.slow
def test_job_with_unusable_gpu_fails_with_the_cause(tmp_path, monkeypatch):
    runner = make_story_runner(tmp_path, SlurmRunner)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    options = ("--retries=0", "--jobs=1", "--set-resources", "tag_mentions:gpu=1")
    with start_cluster(monkeypatch):
        runner.run(*FAST_POLLING, *options, expect_failure=True)
        submitted = list_submissions()
    for job in submitted:
        assert ("gpu" in job.get("TresPerJob", "")) == ("tag_mentions" in job["Comment"])
    (log,) = runner.results.glob("logs/tag_mentions/*.log")
    assert "A GPU was requested for NER, but PyTorch" in log.read_text()
    assert "A GPU was requested for NER, but PyTorch" in runner.printed


@pytest.mark.slow
def test_short_min_job_age_without_accounting_is_rejected_before_submission(tmp_path, monkeypatch):
    runner = make_story_runner(tmp_path, SlurmRunner)
    with start_cluster(monkeypatch, min_job_age=150):
        runner.run(expect_failure=True)
        assert not run_command("squeue", "--noheader", "--states=all")
    assert "MinJobAge of at least 195 s" in runner.printed
