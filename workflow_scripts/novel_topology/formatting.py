"""Format numbers, lists and labels for sentences and figures."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

# Control, unassigned and surrogate code points, which XML forbids.
_UNPRINTABLE_CATEGORIES = ("Cc", "Cn", "Cs")


def format_percent(percent: float) -> str:
    """Format with one decimal, or with two where one would round an imperfect score to 100."""
    decimals = 2 if 99.9 < percent < 100 else 1
    return f"{percent:.{decimals}f}".replace("-", "−")


def format_signed(points: float) -> str:
    """Format a difference in percentage points, with a plus sign if it is positive."""
    sign = "+" if points > 0 else ""
    return sign + format_percent(points)


def format_confidence(confidence: float) -> str:
    """Format a confidence level such as 0.95 as "95%"."""
    return f"{100 * confidence:g}%"


def format_count(count: int, noun: str) -> str:
    """Format a count with the singular or the regular plural of `noun`."""
    suffix = "" if count == 1 else "s"
    return f"{count:,} {noun}{suffix}"


def format_list(items: Iterable[str], max_items: int = 6) -> str:
    """Join `items` as "a, b and c", or as "a, b and 7 more" if there are over `max_items`."""
    parts = list(items)
    if len(parts) > max_items:
        shown_count = max_items - 1
        parts[shown_count:] = [f"{len(parts) - shown_count:,} more"]
    head = ", ".join(parts[:-1])
    return " and ".join(filter(None, [head, *parts[-1:]]))


def truncate_text(text: str, width: int) -> str:
    """Return a one-line label of at most `width` characters, all of which are valid in XML."""
    label = "".join(
        " " if unicodedata.category(char) in _UNPRINTABLE_CATEGORIES else char for char in text
    )
    return label if len(label) <= width else label[: width - 1].rstrip() + "…"


def format_relative_path(path: str) -> str:
    """Reduce an absolute path to its file name, so that a shared report reveals no directories."""
    return Path(path).name if Path(path).is_absolute() else path
