"""Messages for the user, which a job writes to its log and the console reads from there.

The log is the only channel that reaches the submitting process from every executor and environment.
A message starts with its level, and its continuation lines start with a tab.
"""

import logging
import re
from pathlib import Path
from typing import NamedTuple

_LEVEL_NAMES = {logging.INFO: "NOTE", logging.WARNING: "WARNING"}
_MESSAGE = re.compile(r"^(NOTE|WARNING|ERROR): (.*(?:\n\t.*)*)", re.MULTILINE)
# Control codes, with which a book's title could rewrite the screen, bidirectional overrides, and
# surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Message(NamedTuple):
    """A parsed message. `level` is "NOTE", "WARNING" or "ERROR"."""

    level: str
    text: str


def escape_control_characters(text: str) -> str:
    """Replace tabs with spaces, and other unprintable characters but newlines with escapes."""
    return _UNPRINTABLE.sub(_escape_character, text)


def format_message(level: int, text: str) -> str:
    """Format `text` so that `find_messages` parses it. `level` is a level of `logging`."""
    body = escape_control_characters(text).strip("\n").replace("\n", "\n\t")
    return f"{_LEVEL_NAMES.get(level, 'ERROR')}: {body}"


def find_messages(log: str) -> list[Message]:
    """Parse the messages in the text of a log, and ignore its other lines."""
    return [Message(level, body.replace("\n\t", "\n")) for level, body in _MESSAGE.findall(log)]


def read_log(path: str) -> str:
    """Return a log's text, or "" if it is missing, as after an early kill or on a full disk."""
    try:
        return Path(path).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _escape_character(match: re.Match[str]) -> str:
    return " " if match[0] == "\t" else match[0].encode("unicode_escape").decode()
