"""Estimate a run's completed fraction and its remaining time."""

import threading
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

# The seconds for one job of each slow rule, until a job has been timed. Only the ratios matter.
_PRIOR_SECONDS = {
    "fetch_model": 15.0,
    "tag_mentions": 5.0,
    "draw_figures": 12.0,
    "cadences": 4.0,
    "portray_casts": 6.0,
    "profiles": 3.0,
    "roster": 2.0,
    "report": 2.0,
    "verdicts": 2.0,
    "all_authors": 0.7,
    "accuracy": 0.6,
    "cross_validate": 0.5,
}
_DEFAULT_PRIOR_SECONDS = 0.25
# A running job counts as at most this complete, even if it is overdue.
_MAX_RUNNING_FRACTION = 0.9
_MIN_SECONDS_FOR_MINUTES = 100


class Estimate(NamedTuple):
    """A completed fraction that never decreases. `remaining_seconds` needs a finished job."""

    fraction: float
    elapsed_seconds: float
    remaining_seconds: float | None


class EtaEstimator:
    """Weight each job by its rule's mean duration, since durations differ a hundredfold.

    Every `now` is a time in seconds. `compute_estimate` may be called from another thread.

    Parameters
    ----------
    job_counts : mapping of str to int
        The number of jobs of each rule.
    now : float
    """

    def __init__(self, job_counts: Mapping[str, int], now: float) -> None:
        self.total_count = sum(job_counts.values())
        self.finished_count = 0
        self._job_counts = job_counts
        self._start_time = now
        self._timed_counts = Counter[str]()
        self._timed_seconds = defaultdict[str, float](float)
        self._running_jobs: dict[int, tuple[str, float]] = {}
        self._fraction = 0.0
        self._lock = threading.Lock()

    def start_job(self, job_id: int, rule: str, now: float) -> None:
        """Start to time a job."""
        with self._lock:
            if not (self._running_jobs or self.finished_count):
                # Exclude an installation that preceded the first job.
                self._start_time = now
            self._running_jobs[job_id] = rule, now

    def discard_job(self, job_id: int) -> None:
        """Stop timing a job that failed."""
        with self._lock:
            self._running_jobs.pop(job_id, None)

    def finish_job(self, job_id: int, now: float) -> None:
        """Count a job as finished, and record its duration if it was timed."""
        with self._lock:
            self.finished_count += 1
            if job_id in self._running_jobs:
                rule, start_time = self._running_jobs.pop(job_id)
                self._timed_counts[rule] += 1
                self._timed_seconds[rule] += now - start_time

    def compute_estimate(self, now: float) -> Estimate:
        """Extrapolate from the job seconds so far, at the parallelism achieved so far."""
        with self._lock:
            elapsed_seconds = now - self._start_time
            completed_work = sum(self._timed_seconds.values())
            if not completed_work:
                return Estimate(0.0, elapsed_seconds, None)

            durations = self._estimate_durations()
            remaining_work = sum(
                durations[rule] * (count - self._timed_counts[rule])
                for rule, count in self._job_counts.items()
            )
            for rule, start_time in self._running_jobs.values():
                completed_work += now - start_time
                remaining_work -= min(now - start_time, _MAX_RUNNING_FRACTION * durations[rule])

            self._fraction = max(self._fraction, completed_work / (completed_work + remaining_work))
            remaining_seconds = remaining_work / completed_work * elapsed_seconds
            return Estimate(self._fraction, elapsed_seconds, remaining_seconds)

    def _estimate_durations(self) -> dict[str, float]:
        """Return each rule's mean duration, or else its prior scaled to this machine's speed."""
        prior_total = sum(_get_prior(rule) * count for rule, count in self._timed_counts.items())
        slowdown = sum(self._timed_seconds.values()) / prior_total
        rules = [*self._job_counts, *(rule for rule, _ in self._running_jobs.values())]
        durations = {rule: _get_prior(rule) * slowdown for rule in rules}
        for rule, count in self._timed_counts.items():
            durations[rule] = self._timed_seconds[rule] / count
        return durations


def format_duration(seconds: float) -> str:
    """Format a duration as "45 s", "12 min" or "1 h 5 min"."""
    if seconds < _MIN_SECONDS_FOR_MINUTES:
        return f"{max(1, round(seconds))} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _get_prior(rule: str) -> float:
    return _PRIOR_SECONDS.get(rule, _DEFAULT_PRIOR_SECONDS)
