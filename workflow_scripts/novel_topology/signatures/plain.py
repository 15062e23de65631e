"""The control for `cadence`: mean lengths and rates of punctuation, without barcodes."""

from collections.abc import Collection

import numpy as np

from novel_topology.signatures.registry import CADENCE_PARTS
from novel_topology.text.marks import Mark, Marks, find_marked_positions
from novel_topology.types import Floats

# Each feature's mark, and the part to which it belongs.
_PART_BY_MARK = {
    Mark.SENTENCE: "sentences",
    Mark.PARAGRAPH: "paragraphs",
    Mark.QUESTION: "questions",
    Mark.EXCLAMATION: "questions",
    Mark.SPEECH: "speech",
    Mark.SEMICOLON: "pauses",
    Mark.COLON: "pauses",
    Mark.COMMA: "pauses",
    Mark.DASH: "pauses",
    Mark.BRACKET: "pauses",
}


def signature(marks: Marks, *, use: Collection[str] = CADENCE_PARTS) -> Floats:
    """Return log(words / (1 + count)) for each mark, or NaN if its part is not in `use`."""
    counts = [
        len(find_marked_positions(marks, mark)) + 1 if part in use else np.nan
        for mark, part in _PART_BY_MARK.items()
    ]
    return np.asarray(np.log(len(marks) / np.array(counts)))


def columns(top: int, *, use: Collection[str] = CADENCE_PARTS) -> list[str]:
    """Name each feature by its mark, as in `words_per_comma`."""
    return [f"words_per_{mark.name}".lower() for mark in _PART_BY_MARK]
