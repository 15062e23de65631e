"""Write to the user's terminal, file or pipe, while all other output goes to the log."""

import os
import sys
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from orchestration.runtime.messages import escape_control_characters

STDOUT = 1
STDERR = 2
_MAX_LINE_LENGTH = 1000
_DEFAULT_TERMINAL_WIDTH = 80
# A message ends with its remedy, so truncation keeps its last lines.
_TAIL_LINE_COUNT = 2


def truncate_lines(text: str, max_lines: int, location: str = "the full log") -> list[str]:
    """Split `text` into at most `max_lines` printable lines. `location` has the omitted ones."""
    lines = escape_control_characters(text).strip("\n").splitlines()
    if len(lines) > max_lines:
        omitted = slice(max_lines - _TAIL_LINE_COUNT - 1, -_TAIL_LINE_COUNT)
        lines[omitted] = [f"... and {len(lines[omitted])} more lines, in {location}"]
    return [_truncate_line(line) for line in lines]


class UserStreams:
    """Duplicates of standard output and standard error, which `redirect_output` leaves intact.

    Attributes
    ----------
    descriptors : dict of int to int
        The duplicates of `STDOUT` and `STDERR`.
    """

    def __init__(self) -> None:
        self.descriptors = {STDOUT: os.dup(STDOUT), STDERR: os.dup(STDERR)}

    def redirect_output(self, log_path: str) -> None:
        """Append the standard streams to the log. Jobs inherit them, and their libraries print."""
        with Path(log_path).open("ab") as log:
            _replace_descriptors(dict.fromkeys(self.descriptors, log.fileno()))

    def close(self) -> None:
        """Restore the standard streams."""
        _replace_descriptors(self.descriptors)
        for descriptor in self.descriptors.values():
            os.close(descriptor)

    def get_terminal_width(self) -> int:
        """Return the number of columns of standard error."""
        try:
            return os.get_terminal_size(self.descriptors[STDERR]).columns or _DEFAULT_TERMINAL_WIDTH
        except OSError:
            return _DEFAULT_TERMINAL_WIDTH

    def format_lines(self, lines: Sequence[str], stream: int = STDERR) -> str:
        """Escape control characters, and wrap the lines if `stream` is a terminal."""
        lines = [escape_control_characters(line) for line in lines]
        if os.isatty(self.descriptors[stream]):
            width = self.get_terminal_width()
            # A line with a path is not wrapped, so that it can be copied.
            lines = [line if os.sep in line else textwrap.fill(line, width) for line in lines]
        return "".join(f"{line}\n" for line in lines)

    def write_lines(self, lines: Sequence[str], stream: int = STDERR) -> None:
        """Write `format_lines`. A closed pipe, as after `head`, does not stop the run."""
        data = self.format_lines(lines, stream).encode(sys.stderr.encoding, "replace")
        with suppress(OSError), open(self.descriptors[stream], "wb", closefd=False) as file:
            file.write(data)


def _truncate_line(line: str) -> str:
    if len(line) <= _MAX_LINE_LENGTH:
        return line
    half_length = _MAX_LINE_LENGTH // 2
    return f"{line[:half_length]} ... {line[-half_length:]}"


def _replace_descriptors(replacements: Mapping[int, int]) -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    for descriptor, replacement in replacements.items():
        os.dup2(replacement, descriptor)
