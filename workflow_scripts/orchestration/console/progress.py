"""Display a run's progress, as a bar on a terminal and as plain lines elsewhere."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from orchestration.console.eta import Estimate, EtaEstimator, format_duration
from orchestration.console.streams import STDERR, UserStreams

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_PROGRESS_LINE_COUNT = 10
_MAX_BAR_WIDTH = 30
_MIN_BAR_WIDTH = 5
# Reserved for the text beside the bar, so that the bar's width stays constant.
_STATUS_WIDTH = 62


class ProgressDisplay:
    """Displays no progress. The subclasses do."""

    def __init__(self, streams: UserStreams) -> None:
        self._streams = streams

    def update(self, now: float) -> None:
        """Handle the end of a job."""

    def write_lines(self, lines: Sequence[str]) -> None:
        """Write a message to standard error without corrupting the display."""
        self._streams.write_lines(lines)

    def stop(self) -> None:
        """Remove the display, before the run's last lines."""


class ProgressLines(ProgressDisplay):
    """Writes one line for each tenth of the work."""

    def __init__(self, streams: UserStreams, estimator: EtaEstimator) -> None:
        super().__init__(streams)
        self._estimator = estimator
        self._last_step = 0
        self.write_lines([f"Running {estimator.total_count:,} jobs."])

    def update(self, now: float) -> None:
        estimate = self._estimator.compute_estimate(now)
        step = min(_PROGRESS_LINE_COUNT - 1, int(_PROGRESS_LINE_COUNT * estimate.fraction))
        if step > self._last_step:
            self._last_step = step
            self.write_lines([_format_status(self._estimator, estimate)])


class ProgressBar(ProgressDisplay):
    """Draws a bar on rich's own thread, so that the scheduler spends no time on drawing."""

    def __init__(
        self,
        streams: UserStreams,
        estimator: EtaEstimator,
        get_failure_count: Callable[[], int],
        console: Console,
    ) -> None:
        from rich.live import Live

        super().__init__(streams)
        self._estimator = estimator
        self._get_failure_count = get_failure_count
        self._console = console
        self._live = Live(
            console=console,
            get_renderable=self._render_bar,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._live.start()
        # A run that is killed or suspended would leave the cursor hidden.
        console.show_cursor()

    def write_lines(self, lines: Sequence[str]) -> None:
        with suppress(OSError):
            self._console.out(self._streams.format_lines(lines), end="", highlight=False)

    def stop(self) -> None:
        with suppress(OSError):
            self._live.stop()

    def _render_bar(self) -> RenderableType:
        from rich import progress_bar, table, text

        # rich would measure the standard streams, which are redirected to the log.
        self._console.width = self._streams.get_terminal_width()
        estimate = self._estimator.compute_estimate(time.time())
        status = _format_status(self._estimator, estimate)
        if failure_count := self._get_failure_count():
            status += f", {failure_count} failed"

        cells: list[RenderableType] = [text.Text(status, no_wrap=True, overflow="crop")]
        bar_width = min(_MAX_BAR_WIDTH, self._console.width - max(_STATUS_WIDTH, len(status) + 1))
        if bar_width >= _MIN_BAR_WIDTH:
            cells.insert(0, progress_bar.ProgressBar(1, estimate.fraction, width=bar_width))
        grid = table.Table.grid(padding=(0, 1))
        grid.add_row(*cells)
        return grid


def start_progress_display(
    streams: UserStreams, estimator: EtaEstimator, get_failure_count: Callable[[], int]
) -> ProgressDisplay:
    """Start a bar if standard error is an interactive terminal, and otherwise plain lines."""
    descriptor = streams.descriptors[STDERR]
    # Snakemake does not depend on rich, so a host that uses conda for the rules may lack it.
    if os.isatty(descriptor) and find_spec("rich"):
        from rich.console import Console

        terminal = os.fdopen(
            descriptor, "w", encoding=sys.stderr.encoding, errors="replace", closefd=False
        )
        console = Console(file=terminal)
        if console.is_interactive:
            return ProgressBar(streams, estimator, get_failure_count, console)
    return ProgressLines(streams, estimator)


def _format_status(estimator: EtaEstimator, estimate: Estimate) -> str:
    if estimate.remaining_seconds is None:
        timing = f"{format_duration(estimate.elapsed_seconds)} so far"
    else:
        timing = f"about {format_duration(estimate.remaining_seconds)} left"
    counts = f"{estimator.finished_count:,} of {estimator.total_count:,} jobs done"
    return f"{int(100 * estimate.fraction):3d}%  {timing}, {counts}"
