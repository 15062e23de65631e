"""Print results as Markdown tables."""

from collections.abc import Iterable, Sequence

COMPARISON_HEADER = ["Task", "Time", "Baseline", "Baseline time", "Baseline / time"]


def print_table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a table, flushing each row as soon as `rows` yields it."""
    _print_row(header)
    _print_row(["---"] * len(header))
    for row in rows:
        _print_row(row)
    print()


def format_comparison(
    task: str, seconds: float, baseline: str, baseline_seconds: float
) -> list[str]:
    """Return a row for `COMPARISON_HEADER`."""
    speedup = baseline_seconds / seconds
    return [task, f"{seconds:.3g} s", baseline, f"{baseline_seconds:.3g} s", f"{speedup:.2f}"]


def _print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
