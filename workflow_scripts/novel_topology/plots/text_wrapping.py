"""Line wrapping for labels, since SVG does not wrap text and names must not be truncated."""

import re
import unicodedata
from functools import cache

from novel_topology.formatting import truncate_text

# A word with the spaces and hyphens after it, where a line may break.
_WORD_PATTERN = re.compile(r"[^ -]*[ -]+|[^ -]+")
_NARROW_CHARACTERS = " .,'-fijlrtIJ"
_WIDE_CHARACTERS = "mwMW@%"
_LAST_LATIN_CODE_POINT = 0x24F
# Upper estimates in ems for DejaVu Sans, the widest of the common fonts.
_NARROW_WIDTH = 0.4
_LOWERCASE_WIDTH = 0.64
_UPPERCASE_WIDTH = 0.84
_WIDE_WIDTH = 1.05
_SYMBOL_WIDTH = 1.3


def estimate_text_width(text: str) -> float:
    """Return an upper estimate of the text's width in ems."""
    return sum(map(_estimate_character_width, text))


def wrap_text(text: str, max_width: float) -> list[str]:
    """Split `text` into lines of at most `max_width` ems, which concatenate to the text.

    A word is split only if it is wider than a line. Control characters become spaces.
    """
    printable_text = truncate_text(text, len(text))
    lines = [""]
    for word in _WORD_PATTERN.findall(printable_text):
        fits_on_line = estimate_text_width(word.rstrip()) <= max_width
        segments = [word] if fits_on_line else list(word)
        for segment in segments:
            if lines[-1] and estimate_text_width(lines[-1] + segment.rstrip()) > max_width:
                lines.append("")
            lines[-1] += segment
    return lines


@cache
def _estimate_character_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    if character in _NARROW_CHARACTERS:
        return _NARROW_WIDTH
    if character in _WIDE_CHARACTERS or ord(character) > _LAST_LATIN_CODE_POINT:
        return _SYMBOL_WIDTH if unicodedata.category(character) == "So" else _WIDE_WIDTH
    return _LOWERCASE_WIDTH if character.islower() or character.isdigit() else _UPPERCASE_WIDTH
