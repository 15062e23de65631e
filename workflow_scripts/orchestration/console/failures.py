"""Find the cause of a failure, and its remedy, in Snakemake's messages and the jobs' logs."""

import errno
import re
import shutil
from collections.abc import Sequence

from orchestration.runtime.context import DISK_FULL
from orchestration.runtime.messages import find_messages, read_log

# The JSON of `JOB_COMMAND` is one line, which can be megabytes long.
_JOB_ARGUMENTS = re.compile(r"(run_job\.py.*? <<< )'\{.*\}'")
_EXCEPTION_LINE = re.compile(r"^Traceback .*\n(?:[ \t].*\n)+(\S.*)", re.MULTILINE)
_TIMEOUT = re.compile("TIMEOUT|DUE TO TIME LIMIT")
# The shell reports SIGKILL as exit status 128 + 9.
_KILLED = re.compile(r"SIGKILL|exit status 137\.|OUT_OF_MEMORY|oom.kill")
_MIN_FREE_BYTES = 100_000


def elide_job_arguments(text: str) -> str:
    """Replace the JSON arguments of each job command in `text` with an ellipsis."""
    return _JOB_ARGUMENTS.sub(r"\1...", text)


def diagnose_job_failure(
    job_name: str, log_paths: Sequence[str], executor_message: str, run_log_path: str
) -> str:
    """Return the cause of a job's failure and its remedy.

    Parameters
    ----------
    job_name : str
        The rule and its wildcards, or a group's name.
    log_paths : sequence of str
        The job's logs, followed by the cluster's.
    executor_message : str
        Snakemake's message, which has the exit status or the cluster's job state.
    run_log_path : str
        Snakemake's log of the whole run.

    Returns
    -------
    str
        The job's own error message if it logged one, and otherwise a diagnosis.
    """
    logs = [read_log(path) for path in log_paths]
    if error := _find_error_message("\n".join(logs)):
        return error

    # Only the cluster's log has the exit status of a group's job. The arguments are elided since a
    # book's title could match a pattern.
    text = elide_job_arguments("\n".join([executor_message, *logs]))
    if f"exit status {errno.ENOSPC}." in text or shutil.disk_usage(".").free < _MIN_FREE_BYTES:
        return DISK_FULL
    # Slurm also kills a job that times out.
    if _TIMEOUT.search(text):
        return f"The job {job_name} exceeded its time limit. Raise runtime with --set-resources."
    if _KILLED.search(text):
        return (
            f"The job {job_name} was killed, most likely because it ran out of memory. "
            "Run the same command again, with fewer --cores or more memory."
        )

    # If run_job.py fails before it opens the job's log, the traceback is in the run's log.
    for path in (*log_paths, run_log_path):
        exception = _find_last_exception(read_log(path))
        if exception.startswith(("ModuleNotFoundError", "ImportError")):
            return (
                f"The job {job_name} cannot import a package ({exception}). "
                "Use the environment that `make run` builds, or add --sdm conda."
            )
        if exception:
            return (
                f"The job {job_name} raised an unexpected error ({exception}). "
                f"If it recurs, report it with the log {path}."
            )
    path = log_paths[-1] if logs and logs[-1] else run_log_path
    return f"The job {job_name} failed with no message. Run the same command again, or read {path}."


def diagnose_snakemake_error(text: str) -> str:
    """Return the message for an error that Snakemake reports outside a job."""
    if error := _find_error_message(text):
        return error
    text = elide_job_arguments(text).strip()
    if "No space left on device" in text or "Disk quota exceeded" in text:
        return DISK_FULL
    if text.startswith("MissingRuleException"):
        return f"{text}\nCheck the target's name. --list-target-rules prints the targets."
    return text


def _find_error_message(log: str) -> str:
    return next((message.text for message in find_messages(log) if message.level == "ERROR"), "")


def _find_last_exception(log: str) -> str:
    # CalledProcessError is Snakemake's report of the failure, and not its cause.
    lines = [line for line in _EXCEPTION_LINE.findall(log) if "CalledProcessError" not in line]
    return lines[-1] if lines else ""
