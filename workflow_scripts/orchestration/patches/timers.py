"""Keep Snakemake's scheduler from waking more often with every job that has run.

Each scheduling round starts a timer for another round, which starts the next. Every finished job
thus adds one round per second, until the scheduler uses a whole core. No setting disables that.
"""

import threading
from typing import Any

from snakemake.scheduling.job_scheduler import JobScheduler


def patch_scheduler_timers() -> None:
    """Make each new timer of the scheduler cancel the previous one."""
    JobScheduler._schedule_reevalutation = _restart_timer


def _restart_timer(scheduler: Any, delay: float) -> None:
    if previous_timer := getattr(scheduler, "_timer", None):
        previous_timer.cancel()
    scheduler._timer = threading.Timer(delay, scheduler._open_jobs.release)
    # A pending non-daemon timer would delay the end of the run.
    scheduler._timer.daemon = True
    scheduler._timer.start()
