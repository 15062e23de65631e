"""Format the last lines of a run: the jobs' messages, and the results."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from novel_topology.io.tables import read_records
from novel_topology.report.verdict_lines import format_verdict_lines
from orchestration.console.streams import truncate_lines
from orchestration.runtime.messages import Message, read_log

MAX_RESULT_LINES = 28
_MAX_MESSAGE_LINES = 16
_MAX_TARGET_LINES = 12
_MAX_WARNINGS_PER_RULE = 5
_NO_VERDICTS = "There is no unknown book, or no candidate. Name a book with --config unknown=FILE."

# The messages of each job of one rule.
type RuleMessages = Sequence[Sequence[Message]]


def format_job_messages(messages_by_rule: Mapping[str, RuleMessages]) -> list[str]:
    """Format all warnings and then all notes, so that truncation drops notes first."""
    warnings: list[str] = []
    notes: list[str] = []
    for rule, job_messages in messages_by_rule.items():
        warnings += _format_warnings(rule, job_messages)
        notes += _format_notes(job_messages)
    return truncate_lines("\n".join(warnings + notes), _MAX_MESSAGE_LINES)


def format_results(dag: Any) -> list[str]:
    """Format the report's summary, or else the verdicts, or else the paths of the targets."""
    jobs = {job.rule.name: job for job in dag.jobs}
    if "report" in jobs:
        report_path = Path(jobs["report"].output[0]).absolute()
        answer_path = str(report_path.with_name("answer.txt"))
        footer = ["", f"The report is {report_path}"]
        max_lines = MAX_RESULT_LINES - len(footer)
        return [*truncate_lines(read_log(answer_path), max_lines, answer_path), *footer]
    if "verdicts" in jobs:
        table_path = Path(jobs["verdicts"].output[0]).absolute()
        lines = format_verdict_lines(read_records(table_path)) or [_NO_VERDICTS]
        return [*lines, f"The verdicts are in {table_path}"]

    paths = sorted({str(path) for job in dag.targetjobs for path in job.output or job.input})
    if not paths:
        return []
    listing = "\n".join(f"  {Path(path).absolute()}" for path in paths)
    return ["The results are:", *truncate_lines(listing, _MAX_TARGET_LINES, "the same directories")]


def _format_warnings(rule: str, job_messages: RuleMessages) -> list[str]:
    warnings = [text for messages in job_messages for text in _select_texts(messages, "WARNING")]
    omitted_count = len(warnings) - _MAX_WARNINGS_PER_RULE
    if omitted_count > 0:
        warnings[_MAX_WARNINGS_PER_RULE:] = [
            f"... and {omitted_count} more warnings, in results/logs/{rule}*"
        ]
    return warnings


def _format_notes(job_messages: RuleMessages) -> list[str]:
    """Return the notes of one job only, since a rule logs similar notes for each book."""
    job_notes = [notes for messages in job_messages if (notes := _select_texts(messages, "NOTE"))]
    if not job_notes:
        return []
    notes = job_notes[0]
    if len(job_notes) > 1:
        notes[-1] += f" (Likewise for {len(job_notes) - 1} more.)"
    return notes


def _select_texts(messages: Sequence[Message], level: str) -> list[str]:
    return [message.text for message in messages if message.level == level]
