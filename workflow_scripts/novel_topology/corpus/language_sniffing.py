"""Guess a file's language during planning, where langdetect may not be installed."""

from pathlib import Path

from novel_topology.lang.detection import detect_by_common_words

_SAMPLE_BYTES = 20_000


def sniff_language(path: Path) -> str:
    """Return the language code that the middle of the file shows clearly, or "".

    The result is also "" for a file that is unreadable, or compressed as Word files are.
    """
    try:
        with path.open("rb") as stream:
            stream.seek(max(0, path.stat().st_size - _SAMPLE_BYTES) // 2)
            sample = stream.read(_SAMPLE_BYTES)
    except OSError:
        return ""
    return detect_by_common_words(sample.decode("utf-8", "replace"))
