"""Simulate editing and translation, so that a reference can discount the features they change."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.text.marks import Mark, Marks, find_marked_positions
from novel_topology.types import Ints


class _Replacement(NamedTuple):
    """Within a paragraph, any of the marks `old` becomes `new` with this `probability`."""

    old: Mark
    new: Mark
    probability: float


_REPLACEMENTS = (
    _Replacement(Mark.COMMA, Mark(0), 0.15),
    _Replacement(Mark.SEMICOLON | Mark.DASH, Mark.COMMA, 0.4),
    _Replacement(Mark.SEMICOLON | Mark.COLON, Mark.STOP | Mark.SENTENCE, 0.4),
    _Replacement(Mark.SENTENCE, Mark(0), 0.15),
)
# The probability that a word is inserted before a word.
_INSERTION_PROBABILITY = 0.1
AUGMENTATION_COUNT = len(_REPLACEMENTS) + 1


def augment_book(
    cast: Sequence[Ints], marks: Marks, index: int, rng: np.random.Generator
) -> tuple[Sequence[Ints], Marks]:
    """Return the cast and marks after the augmentation `index`, below `AUGMENTATION_COUNT`.

    The last augmentation inserts words, and the others replace marks.
    """
    if index < len(_REPLACEMENTS):
        return cast, _replace_marks(marks, _REPLACEMENTS[index], rng)
    return _insert_words(cast, marks, rng)


def _replace_marks(marks: Marks, replacement: _Replacement, rng: np.random.Generator) -> Marks:
    paragraph_ends = find_marked_positions(marks, Mark.PARAGRAPH)
    candidates = np.setdiff1d(find_marked_positions(marks, replacement.old), paragraph_ends)
    positions = candidates[rng.random(len(candidates)) < replacement.probability]
    new_marks = marks.copy()
    new_marks[positions] = (marks[positions] & (~replacement.old).value) | replacement.new.value
    return new_marks


def _insert_words(
    cast: Sequence[Ints], marks: Marks, rng: np.random.Generator
) -> tuple[Sequence[Ints], Marks]:
    repeats = 1 + (rng.random(len(marks)) < _INSERTION_PROBABILITY)
    new_positions = np.cumsum(repeats) - 1
    # An inserted word has no mark except the speech flag of the word after it.
    new_marks = np.repeat(marks & Mark.SPEECH.value, repeats)
    new_marks[new_positions] = marks
    return [new_positions[positions] for positions in cast], new_marks
