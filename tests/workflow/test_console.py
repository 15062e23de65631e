"""The output of a run: its progress, and then its results or the cause of its failure."""

import os
import pty
import re
import shutil
import signal
import subprocess
import termios
from contextlib import suppress

import pytest

from orchestration.runtime.messages import escape_control_characters
from support.deployment import ModuleRunner, inject_job_fault, inject_job_kill
from support.workflow import QUICK_SETTINGS, STORIES, WorkflowRunner

ESCAPE_SEQUENCE = "\x1b]0;title\x07\x9b2J"
MANIFEST = "results/rosters/study.json"
WORD_COUNTS = "results/words/salt-and-tar.tsv"
ERASE_LINE = "\x1b[2K"
# Only a job's JSON arguments contain this.
ARGUMENTS_START = "<<< '{"


@pytest.fixture
def runner(tmp_path):
    shutil.copytree(STORIES, tmp_path / "books")
    return WorkflowRunner(tmp_path, corpus="books", methods=["delta"], **QUICK_SETTINGS)


def run_in_terminal(runner, *arguments, interrupt_at=None):
    """Return a run's output on a pty. Send Ctrl-C once the output contains `interrupt_at`."""
    controller, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    output = b""
    with subprocess.Popen(
        runner.build_command(*arguments),
        stdout=terminal,
        stderr=terminal,
        cwd=runner.directory,
        env=os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"},
        process_group=0,
        # If pytest is a shell's background job, its children inherit that SIGINT is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        # Linux signals the end of a pty's output with EIO.
        with suppress(OSError):
            while chunk := os.read(controller, 4096):
                output += chunk
                if interrupt_at and interrupt_at.encode() in output:
                    os.killpg(process.pid, signal.SIGINT)
                    interrupt_at = None
    os.close(controller)
    return output.decode()


def test_run_in_terminal_draws_one_bar_and_then_prints_results(runner):
    output = run_in_terminal(runner, interrupt_at=" left")
    assert output.split()[-4:] == ["same", "command", "to", "resume."]
    assert "Traceback" not in output

    output = run_in_terminal(runner)
    assert re.search(r"━\S* +\d+%  about \d+ (s|min) left", output)
    lines = [line.rpartition(ERASE_LINE)[2] for line in output.strip().split("\r\n")]
    assert len(lines) < 30
    assert lines[-1] == f"The report is {runner.results / 'report.html'}"
    assert any(line.endswith("books/README.md") for line in lines)

    (runner.results / "answer.txt").write_text(f"Before{ESCAPE_SEQUENCE} after.\n")
    assert "Nothing to be done" in runner.run()
    escaped = escape_control_characters(ESCAPE_SEQUENCE)
    assert runner.printed.endswith(f"Before{escaped} after.\n\n{lines[-1]}\n")
    assert "\x1b" not in runner.printed


def test_run_in_terminal_without_rich_prints_progress_lines(runner, monkeypatch):
    (runner.directory / "sitecustomize.py").write_text("import sys; sys.modules['rich'] = None")
    monkeypatch.setenv("PYTHONPATH", str(runner.directory))
    output = run_in_terminal(runner, "results/rosters/study.checked.json")
    assert "Running 7 jobs." in output
    assert re.search(r"\n +\d+%  about \d+ (s|min) left", output)
    assert "Finished 7 jobs" in output
    assert ERASE_LINE not in output


def test_run_with_invalid_setting_ends_with_its_value(runner):
    runner.settings["methods"] = ["dleta"]
    runner.run(expect_failure=True)
    assert "dleta" in runner.printed.splitlines()[-1]
    assert "dleta" in runner.log


def test_run_with_empty_books_ends_with_their_escaped_names(runner):
    for name in ("Empty", f"Void{ESCAPE_SEQUENCE}"):
        (runner.directory / f"books/Harbour/{name}.txt").touch()
    runner.run(MANIFEST, expect_failure=True)
    last_lines = "".join(runner.printed.splitlines()[-3:])
    assert "Empty.txt" in last_lines
    assert "Void\\x1b" in last_lines
    assert not re.search("[\x1b\x07\x9b]|CalledProcessError", runner.printed)
    assert ARGUMENTS_START not in runner.printed
    assert "CalledProcessError" in runner.log


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ("kill", "clean_text salt-and-tar was killed"),
        ("disk_full", "The disk is full"),
        ("missing:numpy", "cannot import a package (ModuleNotFoundError"),
        # This is imported before the job's log is opened.
        ("missing:msgspec", "cannot import a package (ModuleNotFoundError"),
    ],
)
def test_run_with_failing_job_ends_with_cause(runner, monkeypatch, fault, expected):
    inject_job_fault(runner, monkeypatch, fault, "clean_text")
    command = runner.build_command(WORD_COUNTS)
    process = subprocess.run(command, cwd=runner.directory, capture_output=True, text=True)
    assert process.returncode == 1
    assert expected in process.stderr.splitlines()[-1]
    assert "Traceback" not in process.stderr
    assert "<<<" not in process.stderr


def test_failure_in_snakemakes_format_elides_job_arguments(runner, monkeypatch):
    inject_job_kill(runner, monkeypatch, "clean_text")
    runner.run(WORD_COUNTS, "--show-failed-logs", expect_failure=True)
    assert "Error in rule clean_text" in runner.printed
    assert ARGUMENTS_START not in runner.printed
    assert ARGUMENTS_START in runner.log

    module_runner = ModuleRunner(runner.directory, **runner.settings)
    inject_job_kill(module_runner, monkeypatch, "clean_text")
    module_runner.run(f"{module_runner.prefix}/{WORD_COUNTS}", expect_failure=True)
    assert "Error in rule topology_clean_text" in module_runner.printed
    assert ARGUMENTS_START not in module_runner.printed


def test_command_from_printshellcmds_reproduces_the_jobs_outputs(runner, monkeypatch):
    # The book's path must survive both JSON and the shell.
    (runner.directory / "books/Harbour").rename(runner.directory / 'books/O\'Hara & "$Co" é')
    runner.run(WORD_COUNTS, "--printshellcmds")
    (command,) = re.findall(r"^(?:Shell command: )?(.*run_job\.py.*)$", runner.printed, re.M)
    outputs = {path: path.read_bytes() for path in runner.results.glob("[!.]*/salt-and-tar.*")}
    assert len(outputs) == 4
    for path in outputs:
        path.unlink()

    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run(["bash", "-c", command], cwd=runner.directory, check=True)
    assert {path: path.read_bytes() for path in outputs} == outputs
