"""What all jobs share: a log, and errors without a traceback."""

import errno
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from novel_topology.errors import InputError
from orchestration.runtime.messages import escape_control_characters, format_message

DISK_FULL = "The disk is full. Free some space and run the same command again."
# Its records also reach the terminal.
user_logger = logging.getLogger("console")


class _JobFormatter(logging.Formatter):
    """Marks the records that the terminal must show, and labels those of the library."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = label

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if record.name.startswith("novel_topology"):
            text = f"{self._label}: {text}"
        if _is_user_message(record):
            return format_message(record.levelno, text)
        return escape_control_characters(text)


@contextmanager
def open_job_context(log_path: Path, label: str) -> Iterator[None]:
    """Log to `log_path`, and exit with a message on an InputError or a full disk."""
    try:
        _configure_logging(log_path, label)
        yield
    except InputError as error:
        user_logger.error("%s", error)
        sys.exit(1)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            # The log may have no space for the message, so the exit status carries the cause too.
            with suppress(OSError):
                os.write(2, f"{DISK_FULL}\n".encode())
            sys.exit(errno.ENOSPC)
        logging.exception("Unexpected error")
        raise


@contextmanager
def exit_on_input_error() -> Iterator[None]:
    """End a run that is still being planned, with only the message of an InputError."""
    try:
        yield
    except InputError as error:
        # Snakemake's logger and its event are named as strings, since a job cannot import them.
        message = format_message(logging.ERROR, str(error))
        logging.getLogger("snakemake.logging").error(message, extra={"event": "error"})
        sys.exit(1)


def _configure_logging(log_path: Path, label: str) -> None:
    stderr_handler = logging.StreamHandler()
    stderr_handler.addFilter(
        lambda record: _is_user_message(record) or record.name.endswith(".progress")
    )
    # Importing Flair closes all handlers, and only one in append mode reopens its file.
    log_path.write_bytes(b"")
    handlers: list[logging.Handler] = [
        stderr_handler,
        logging.FileHandler(log_path, encoding="utf-8"),
    ]
    for handler in handlers:
        handler.setFormatter(_JobFormatter(label))
    logging.basicConfig(handlers=handlers, level=logging.INFO)
    logging.captureWarnings(capture=True)


def _is_user_message(record: logging.LogRecord) -> bool:
    is_warning = record.name.startswith("novel_topology") and record.levelno >= logging.WARNING
    return is_warning or record.name == user_logger.name
