"""The diagnosis of a job that failed without an error message of its own."""

import shlex
from subprocess import CalledProcessError

import pytest

from orchestration.console.failures import diagnose_job_failure, diagnose_snakemake_error
from orchestration.planning.job_params import encode_arguments

TRACEBACK = "Traceback (most recent call last):\n  File\n"
# The title matches the pattern of every cause.
ARGUMENTS = encode_arguments({"title": "It's TIMEOUT, SIGKILL and exit status 28."})
COMMAND = f"{{ python run_job.py compute_diagram a.log; }} <<< {shlex.quote(ARGUMENTS)}"


def format_exit(status):
    return str(CalledProcessError(status, COMMAND))


@pytest.mark.parametrize(
    ("log", "executor_message", "expected"),
    [
        ("", format_exit(28), "The disk is full"),
        ("", format_exit(137), "diagrams was killed"),
        ("", format_exit(-9), "diagrams was killed"),
        ("", "SLURM status is: 'OUT_OF_MEMORY'", "diagrams was killed"),
        ("", "SLURM status is: 'TIMEOUT'", "exceeded its time limit"),
        ("", f"{format_exit(137)}\nCANCELLED DUE TO TIME LIMIT", "exceeded its time limit"),
        (f"{TRACEBACK}KeyError: 1\n", format_exit(1), "(KeyError: 1)"),
        (f"{TRACEBACK}ImportError: x\n", format_exit(1), "--sdm conda"),
        ("", format_exit(1), "failed with no message"),
    ],
)
@pytest.mark.parametrize("has_job_log", [False, True])
def test_diagnose_job_failure_names_cause(tmp_path, log, executor_message, expected, has_job_log):
    log_path = tmp_path / "log"
    log_path.write_text(log)
    job_logs = [str(log_path)] if has_job_log else []
    assert expected in diagnose_job_failure("diagrams", job_logs, executor_message, str(log_path))


def test_diagnose_snakemake_error_elides_job_arguments():
    assert diagnose_snakemake_error(format_exit(1)).endswith(
        "a.log; } <<< ...' returned non-zero exit status 1."
    )
