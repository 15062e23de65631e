"""Reject a Slurm configuration in which the executor plugin could wait forever for a job.

The plugin treats a job that its status command does not list as still running. `squeue` lists a
finished job for `MinJobAge` seconds, and `sacct` lists none without an accounting database.
"""

import shlex
import shutil
import subprocess
from typing import Any

from novel_topology.errors import InputError

# The plugin's polling interval grows to 180 s, which no setting changes. The rest is query time.
MIN_JOB_AGE_SECONDS = 195
QUERY_TIMEOUT_SECONDS = 60


def check_slurm_polling(workflow: Any) -> None:
    """Raise `InputError` if polling can miss a finished job. Call this from `onstart`."""
    if workflow.executor_plugin.name != "slurm":
        return
    from snakemake_executor_plugin_slurm import job_status_query  # type: ignore[import-untyped]

    settings = workflow.executor_settings
    min_job_age = job_status_query.get_min_job_age()
    # This is the plugin's condition for replacing squeue with sacct.
    threshold = 3 * settings.init_seconds_before_status_checks
    is_below_threshold = min_job_age is None or min_job_age < threshold
    if shutil.which("sacct") and (settings.status_command == "sacct" or is_below_threshold):
        if error := _probe_sacct(job_status_query.query_job_status_sacct("probe")):
            actual_age = "unknown" if min_job_age is None else f"{min_job_age} s"
            raise InputError(
                f"Slurm job status would be polled with sacct, which fails ({error}). Polling "
                "with squeue requires slurm-status-command: squeue and a MinJobAge of at least "
                f"{max(threshold, MIN_JOB_AGE_SECONDS)} s; this cluster's is {actual_age}. "
                "Change the profile, or ask the administrator to enable accounting or raise "
                "MinJobAge."
            )
    # MinJobAge=0 disables the purging of finished jobs.
    elif min_job_age and min_job_age < MIN_JOB_AGE_SECONDS:
        raise InputError(
            f"Slurm's MinJobAge is {min_job_age} s, so squeue can drop a finished job between two "
            "polls and the run would hang. Set slurm-status-command: sacct if the cluster has "
            "accounting, or ask the administrator for a MinJobAge of at least "
            f"{MIN_JOB_AGE_SECONDS} s."
        )


def _probe_sacct(query: str) -> str:
    """Run the plugin's sacct query. Return its error message, or "" if it succeeds."""
    command = shlex.split(query)
    try:
        subprocess.run(
            command, capture_output=True, text=True, timeout=QUERY_TIMEOUT_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        return f"timeout after {QUERY_TIMEOUT_SECONDS} s"
    except subprocess.CalledProcessError as error:
        return str(error.stderr).strip().partition("\n")[0] or f"exit status {error.returncode}"
    return ""
