"""Log the progress of a long loop."""

import logging
import time
from collections.abc import Iterator, Sequence

logger = logging.getLogger(__name__)

_LOG_INTERVAL_SECONDS = 20


def track_progress[T](items: Sequence[T], label: str) -> Iterator[T]:
    """Yield `items`, and log the estimated remaining time at intervals. A short loop is silent."""
    start_time = last_log_time = time.monotonic()
    for done_count, item in enumerate(items, start=1):
        yield item
        now = time.monotonic()
        if now - last_log_time >= _LOG_INTERVAL_SECONDS:
            percent_done = 100 * done_count // len(items)
            remaining_seconds = (now - start_time) * (len(items) - done_count) / done_count
            logger.info("%s: %d%% done, about %.0f s left", label, percent_done, remaining_seconds)
            last_log_time = now
