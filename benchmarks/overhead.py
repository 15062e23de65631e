"""Time the workflow against its last release, against trivial jobs, and on one core or two."""

import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from markdown_tables import COMPARISON_HEADER, format_comparison, print_table
from reference_data import get_data_directory, get_ebook_path
from support.mentions import write_corpus
from support.workflow import WorkflowRunner
from timing import ROOT, time_call

RELEASE_COMMIT = "3aa58b8"
RELEASE_REPEATS = 2
# Mary Barton, which has 160,000 words.
UNKNOWN_EBOOK = "2153"
LARGE_BOOK_COUNTS = [25] * 20 + [24] * 10
BUSY_LOOP_COMMAND = [sys.executable, "-c", "sum(range(2 * 10**8))"]
# As in the real workflow, each job is a shell command that starts Python.
TRIVIAL_SNAKEFILE = """
rule all:
    input: expand("done/{index}", index=range(config["job_count"] - 1))

rule import_numpy:
    output: touch("done/{index}")
    shell: "{config[python]:q} -c 'import numpy'"
"""


def time_against_trivial_jobs(task, runner, *arguments):
    """Return a row that compares a run with an equal number of jobs that only import NumPy."""
    seconds, output = time_call(lambda: runner.run(*arguments))
    job_count = int(re.search(r"^total +(\d+)", output, re.MULTILINE)[1])
    directory = runner.directory / "trivial"
    trivial = WorkflowRunner(directory, root=directory, job_count=job_count, python=sys.executable)
    (directory / "Snakefile").write_text(TRIVIAL_SNAKEFILE)
    trivial_seconds, _ = time_call(lambda: trivial.run("--scheduler=greedy", *arguments))
    baseline = f"{job_count:,} jobs that only import NumPy"
    return format_comparison(task, seconds, baseline, trivial_seconds)


def compare_with_trivial_workflow():
    """The part `overhead`."""
    with tempfile.TemporaryDirectory() as directory:
        default_runner = WorkflowRunner(Path(directory, "default"))
        large_runner = WorkflowRunner(Path(directory, "large"), corpus="books")
        write_corpus(large_runner.directory / "books", LARGE_BOOK_COUNTS, mention_count=50)
        default_task = "Default run, shipped tables to report, 2 cores"
        large_task = f"Dry run, {sum(LARGE_BOOK_COUNTS)} novels by {len(LARGE_BOOK_COUNTS)} authors"
        rows = [
            time_against_trivial_jobs(default_task, default_runner),
            time_against_trivial_jobs(large_task, large_runner, "--dry-run"),
        ]
    print_table(COMPARISON_HEADER, rows)


def time_fresh_run(root, *arguments, **settings):
    """Return the wall seconds of the workflow at `root`, run in an empty directory."""
    # Otherwise the release's jobs would import the current library, which .venv/ links to.
    environment = {"PYTHONPATH": str(root / "workflow_scripts")}
    with tempfile.TemporaryDirectory() as directory, patch.dict(os.environ, environment):
        runner = WorkflowRunner(Path(directory), root, **settings)
        seconds, _ = time_call(lambda: runner.run(*arguments))
    return seconds


def extract_release(directory):
    """Extract the tree of `RELEASE_COMMIT` under `directory`, and return its root."""
    archive = directory / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASE_COMMIT], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, directory / "release")
    return directory / "release"


def compare_with_release():
    """The part `release`. Report the minimum times of alternating runs on this interpreter."""
    unknown = [str(get_ebook_path(UNKNOWN_EBOOK))]
    current_times = []
    release_times = []
    verdict_times = []
    with tempfile.TemporaryDirectory() as directory:
        release_root = extract_release(Path(directory))
        for root in (ROOT, release_root):
            compileall.compile_dir(root / "workflow_scripts", quiet=1)
        for _ in range(RELEASE_REPEATS):
            current_times.append(time_fresh_run(ROOT))
            release_times.append(time_fresh_run(release_root))
            verdict_times.append(time_fresh_run(ROOT, "results/verdicts.tsv", unknown=unknown))
    seconds = min(current_times)
    release = f"That of commit {RELEASE_COMMIT}"
    verdict_task = "The verdict on one new book of 160,000 words"
    rows = [
        format_comparison("The default run, 2 cores", seconds, release, min(release_times)),
        format_comparison(verdict_task, min(verdict_times), "The default run", seconds),
    ]
    print_table(COMPARISON_HEADER, rows)


def run_two_busy_loops():
    processes = [subprocess.Popen(BUSY_LOOP_COMMAND) for _ in range(2)]
    for process in processes:
        process.wait()


def compare_core_counts():
    """The part `cores`. Snakemake and its jobs are pinned to the cores.

    Two busy loops give the maximum speedup that the machine allows.
    """
    available_cores = sorted(os.sched_getaffinity(0))
    mirror = str(get_data_directory())
    run_seconds = {}
    loop_seconds = {}
    for core_count in (1, 2):
        os.sched_setaffinity(0, available_cores[:core_count])
        loop_seconds[core_count], _ = time_call(run_two_busy_loops)
        run_seconds[core_count] = time_fresh_run(
            ROOT, f"--cores={core_count}", precomputed=False, mirror=mirror
        )
    os.sched_setaffinity(0, available_cores)
    run_task = "74 books, raw text to report, two cores"
    loop_task = "Two busy loops, two cores"
    rows = [
        format_comparison(run_task, run_seconds[2], "One core", run_seconds[1]),
        format_comparison(loop_task, loop_seconds[2], "One core", loop_seconds[1]),
    ]
    print_table(COMPARISON_HEADER, rows)
