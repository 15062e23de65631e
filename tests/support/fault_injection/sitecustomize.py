"""Make one job fail, when this directory is on PYTHONPATH. See `inject_job_fault`."""

import errno
import io
import json
import os
import signal
import sys
from pathlib import Path

REQUEST_PATH = Path("fault.json")
# The command is: python run_job.py JOB results/logs/RULE[/WILDCARD ...].log
LOG_INDEX = 3


def raise_disk_full(event, arguments):
    """An audit hook that fails each attempt to open a result."""
    if event == "open" and "results/" in str(arguments[0]):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def apply_requested_fault():
    request = json.loads(REQUEST_PATH.read_text())
    job_arguments = sys.stdin.read()
    sys.stdin = io.StringIO(job_arguments)
    _, _, job_path = sys.orig_argv[LOG_INDEX].rpartition("results/logs/")
    rule = Path(job_path).parts[0].removesuffix(".log")
    if rule != request["rule"] or request["substring"] not in job_arguments:
        return
    REQUEST_PATH.unlink()
    match request["fault"].split(":"):
        case ["kill"]:
            os.kill(os.getpid(), signal.SIGKILL)
        case ["disk_full"]:
            sys.addaudithook(raise_disk_full)
        case ["missing", module]:
            sys.modules[module] = None


if any(argument.endswith("run_job.py") for argument in sys.orig_argv) and REQUEST_PATH.exists():
    apply_requested_fault()
