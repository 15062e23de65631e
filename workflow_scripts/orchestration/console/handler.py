"""Replace Snakemake's default log handler with one that prints progress and a summary.

It handles the same events as a logger plugin. A plugin must be installed and named in a profile,
and Snakemake refuses to start without it, so the Snakefile installs this handler directly.
"""

import copy
import logging
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from orchestration.console.eta import EtaEstimator, format_duration
from orchestration.console.failures import (
    diagnose_job_failure,
    diagnose_snakemake_error,
    elide_job_arguments,
)
from orchestration.console.progress import ProgressDisplay, start_progress_display
from orchestration.console.streams import STDOUT, UserStreams, truncate_lines
from orchestration.console.summary import MAX_RESULT_LINES, format_job_messages, format_results
from orchestration.runtime.messages import (
    Message,
    escape_control_characters,
    find_messages,
    read_log,
)

# The limits for the warnings that are printed while the run is in progress.
_MAX_WARNING_LINES = 14
_MAX_LINES_PER_WARNING = 6
# Snakemake's info messages that explain a delay, or that a user needs in order to cancel jobs.
_SHOWN_PREFIXES = ("Creating conda environment", "SLURM run ID", "Will exit after", "Terminating")
_VERBOSE_OPTIONS = ("verbose", "printshellcmds", "debug_dag", "show_failed_logs")
_INTERRUPTED = "The run was stopped. Finished jobs are kept, so run the same command to resume."


def install_log_handler(workflow: Any) -> None:
    """Install `ConsoleHandler`, except in a dry run, a cluster job, a module or with a plugin."""
    default_handler = next((h for h in logger.handlers if h.name == "DefaultStreamHandler"), None)
    if not (default_handler and workflow.is_main_process):
        return
    default_handler.addFilter(_elide_arguments_in_error)
    log_paths = workflow.logger_manager.get_logfile()
    if log_paths and workflow.modifier.is_main_snakefile() and not workflow.output_settings.dryrun:
        logger.removeHandler(default_handler)
        logger.addHandler(ConsoleHandler(workflow, default_handler, log_paths[-1]))


def log_announcement(text: str) -> None:
    """Print `text` immediately and in full, regardless of the limit on warnings."""
    logger.warning(text, extra={"is_announcement": True})


def log_planning_notes(notes: Sequence[str]) -> None:
    """Log the warnings of a `WorkflowPlan`."""
    for note in notes:
        logger.warning(escape_control_characters(note), extra={"is_planning_note": True})


def _elide_arguments_in_error(record: logging.LogRecord) -> logging.LogRecord:
    """Filter the default handler's records. The log file keeps the whole command."""
    if getattr(record, "event", None) == LogEvent.SHELLCMD:
        return record
    record = copy.copy(record)
    for field in ("msg", "shellcmd"):
        text = getattr(record, field, None)
        if isinstance(text, str):
            setattr(record, field, elide_job_arguments(text))
    return record


class ConsoleHandler(logging.Handler):
    """Track a run through its log events, and print its outcome when the handler is closed.

    Parameters
    ----------
    workflow : snakemake.workflow.Workflow
    default_handler : logging.Handler
        Prints the records of commands that run no job, and all records in verbose mode.
    log_path : str
        Snakemake's log of the whole run.
    """

    def __init__(self, workflow: Any, default_handler: logging.Handler, log_path: str) -> None:
        super().__init__()
        self._workflow = workflow
        self._default_handler = default_handler
        self._log_path = log_path
        settings = workflow.output_settings
        self._is_verbose = any(getattr(settings, option) for option in _VERBOSE_OPTIONS)
        self._quiet_levels = {level.name.lower() for level in settings.quiet or ()}

        self._streams = UserStreams()
        self._display = ProgressDisplay(self._streams)
        self._warning_line_count = 0

        self._start_time: float | None = None
        # It stays None if no job has to run.
        self._estimator: EtaEstimator | None = None
        self._running_jobs: dict[int, Any] = {}
        self._messages_by_rule = defaultdict[str, list[list[Message]]](list)
        # By job id, or by the text of an error outside a job.
        self._failure_causes: dict[int | str, str] = {}
        self._exit_messages_by_thread: dict[int | None, str] = {}
        self._has_succeeded = False
        self._is_terminating = False
        self._is_closed = False

    def emit(self, record: logging.LogRecord) -> None:
        """Handle one record. An error in the display does not stop the run."""
        try:
            self._dispatch_record(record)
        except Exception:
            self.handleError(record)

    def close(self) -> None:
        """Print the outcome. Snakemake closes its handlers last, however the run has ended."""
        self.acquire()
        try:
            if not self._is_closed:
                self._is_closed = True
                self._finish_run(sys.exception())
        finally:
            self.release()
        super().close()

    def _dispatch_record(self, record: Any) -> None:
        event = getattr(record, "event", None)
        if event == LogEvent.WORKFLOW_STARTED:
            self._start_time = record.created
            settings = self._workflow.execution_settings
            self._is_verbose |= bool(settings.debug or settings.edit_notebook)
        # Options such as --lint and --summary never start the workflow.
        has_started = self._start_time is not None
        if not (has_started or event == LogEvent.ERROR or hasattr(record, "is_planning_note")):
            self._default_handler.handle(record)
            return
        if self._is_verbose:
            self._default_handler.handle(record)

        match event:
            case LogEvent.RUN_INFO:
                self._handle_run_info(record)
            case LogEvent.JOB_INFO if self._estimator:
                self._running_jobs[record.jobid] = record
                self._estimator.start_job(record.jobid, record.rule_name, record.created)
            case LogEvent.JOB_FINISHED if self._estimator:
                self._handle_job_success(record, self._estimator)
            # An indented error repeats one job of a GROUP_ERROR.
            case LogEvent.JOB_ERROR if not record.indent:
                self._handle_job_failure(record, [vars(record)])
            case LogEvent.GROUP_ERROR:
                self._handle_job_failure(record, record.job_error_info)
            case LogEvent.ERROR:
                self._handle_error(record)
            case None:
                self._handle_message(record)

    def _handle_run_info(self, record: Any) -> None:
        job_counts = {rule: count for rule, count in record.stats.items() if rule != "total"}
        self._estimator = EtaEstimator(job_counts, record.created)
        if self._is_verbose:
            return
        self._streams.redirect_output(self._log_path)
        if not self._quiet_levels & {"all", "progress"}:
            self._display.stop()
            self._display = start_progress_display(
                self._streams, self._estimator, lambda: len(self._failure_causes)
            )

    def _handle_job_success(self, record: Any, estimator: EtaEstimator) -> None:
        estimator.finish_job(record.job_id, record.created)
        # An earlier attempt may have failed.
        self._failure_causes.pop(record.job_id, None)
        if job := self._running_jobs.pop(record.job_id, None):
            messages = [message for path in job.log for message in find_messages(read_log(path))]
            if messages:
                self._messages_by_rule[job.rule_name].append(messages)
        if estimator.finished_count == estimator.total_count:
            self._has_succeeded = True
            self._failure_causes.clear()
        else:
            self._display.update(record.created)

    def _handle_job_failure(self, record: Any, jobs: Sequence[dict[str, Any]]) -> None:
        job_id = jobs[0]["jobid"]
        log_paths = [path for job in jobs for path in job["log"]]
        executor_message = self._exit_messages_by_thread.pop(record.thread, "")
        if record.event == LogEvent.GROUP_ERROR:
            job_name = record.groupid
            log_paths += record.aux_logs
        else:
            job_info = self._running_jobs.get(job_id)
            wildcards = job_info.wildcards.values() if job_info else ()
            job_name = " ".join([record.rule_name, *wildcards])
            executor_message += f"\n{record.rule_msg}"
        self._failure_causes[job_id] = diagnose_job_failure(
            job_name, log_paths, executor_message, self._log_path
        )
        if self._estimator:
            for job in jobs:
                self._estimator.discard_job(job["jobid"])

    def _handle_error(self, record: Any) -> None:
        text = record.getMessage()
        if "CalledProcessError" in text and self._estimator:
            # This has the exit status. The same thread then logs the JOB_ERROR that names the job.
            self._exit_messages_by_thread[record.thread] = text
        elif "At least one job did not complete" not in text:
            self._failure_causes[text] = diagnose_snakemake_error(text)

    def _handle_message(self, record: Any) -> None:
        text = record.getMessage()
        self._has_succeeded |= text == NOTHING_TO_BE_DONE_MSG
        self._is_terminating |= text.startswith("Terminating")
        if self._is_verbose or "all" in self._quiet_levels or text.startswith("Exiting because"):
            return
        if hasattr(record, "is_announcement"):
            self._display.write_lines([text])
        elif record.levelno >= logging.WARNING or text.startswith(_SHOWN_PREFIXES):
            self._print_warning(text)

    def _print_warning(self, text: str) -> None:
        if self._warning_line_count > _MAX_WARNING_LINES:
            return
        lines = truncate_lines(elide_job_arguments(text), _MAX_LINES_PER_WARNING)
        self._warning_line_count += len(lines)
        if self._warning_line_count > _MAX_WARNING_LINES:
            lines = [f"More warnings are in {self._log_path}"]
        self._display.write_lines(lines)

    def _finish_run(self, exception: BaseException | None) -> None:
        try:
            self._display.stop()
            self._print_outcome(is_interrupted=isinstance(exception, KeyboardInterrupt))
        finally:
            self._streams.close()

    def _print_outcome(self, *, is_interrupted: bool) -> None:
        if is_interrupted:
            # The traceback of KeyboardInterrupt would follow the last line.
            sys.excepthook = lambda *_: None
        if is_interrupted or self._is_terminating:
            self._streams.write_lines(["", _INTERRUPTED])
        elif self._failure_causes:
            self._print_failures()
        elif self._has_succeeded and "all" not in self._quiet_levels:
            self._print_results()
        elif self._estimator and not self._has_succeeded:
            self._streams.write_lines([f"The full log is {self._log_path}", _INTERRUPTED])

    def _print_failures(self) -> None:
        if self._is_verbose and not self._estimator:
            # The default handler's last message was this error.
            return
        causes = list(dict.fromkeys(self._failure_causes.values()))
        heading = f"{len(causes)} jobs failed" if len(causes) > 1 else "The run failed"
        self._print_job_messages()
        self._streams.write_lines([f"{heading}. The full log is {self._log_path}", ""])
        self._streams.write_lines(truncate_lines("\n".join(causes), MAX_RESULT_LINES))

    def _print_results(self) -> None:
        if self._estimator and self._start_time is not None:
            duration = format_duration(time.time() - self._start_time)
            heading = (
                f"Finished {self._estimator.total_count:,} jobs in {duration}. "
                f"The full log is {self._log_path}"
            )
        else:
            heading = "Nothing to be done: the results are up to date."
        self._streams.write_lines([heading, ""])
        self._print_job_messages()
        if not self._workflow.touch:
            self._streams.write_lines(format_results(self._workflow.dag), STDOUT)

    def _print_job_messages(self) -> None:
        # In verbose mode, the jobs have printed these themselves.
        lines = [] if self._is_verbose else format_job_messages(self._messages_by_rule)
        if lines:
            self._streams.write_lines([*lines, ""])
