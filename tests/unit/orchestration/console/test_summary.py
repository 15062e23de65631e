"""The last lines of a run whose target is the verdicts."""

from types import SimpleNamespace

from novel_topology.io.tables import write_table
from orchestration.console.summary import MAX_RESULT_LINES, format_results

COLUMNS = ["title", "verdict", "author", "probability", "reason"]
ATTRIBUTED = ["A\nB", "attributed", "Twain", "0.971", "Close."]
UNDECIDED = ["A\nB", "undecided", "", "", "Too short."]


def format_verdict_results(table_path, rows):
    write_table(table_path, COLUMNS, rows)
    job = SimpleNamespace(rule=SimpleNamespace(name="verdicts"), output=[table_path])
    return format_results(SimpleNamespace(jobs=[job]))


def test_format_results_without_report_lists_verdicts(tmp_path):
    table_path = tmp_path / "verdicts.tsv"
    assert format_verdict_results(table_path, [ATTRIBUTED, UNDECIDED]) == [
        "A B: by Twain (probability 97%).",
        "  Close.",
        "A B: undecided.",
        "  Too short.",
        f"The verdicts are in {table_path}",
    ]


def test_format_results_with_many_verdicts_is_truncated(tmp_path):
    lines = format_verdict_results(tmp_path / "verdicts.tsv", [UNDECIDED] * 100)
    assert len(lines) <= MAX_RESULT_LINES
