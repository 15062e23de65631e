"""Quote the interpreter's path in the command that starts a cluster job.

Every executor passes `sys.executable` to the shell unquoted, so no cluster job starts if that path
contains a space. The commands of the rules themselves need no patch.
"""

import shlex
import sys
from typing import Any

from snakemake_interface_executor_plugins.executors.real import RealExecutor

_original_format_job_exec = RealExecutor.format_job_exec


def patch_interpreter_quoting() -> None:
    """Install the patch, if the interpreter's path needs quotes."""
    if shlex.quote(sys.executable) != sys.executable:
        RealExecutor.format_job_exec = _format_job_exec


def _format_job_exec(executor: Any, job: Any) -> str:
    command: str = _original_format_job_exec(executor, job)
    return command.replace(f"{sys.executable} -m ", f"{shlex.quote(sys.executable)} -m ")
