"""Barcodes of where names, sentences, paragraphs, questions and speech occur in a book.

As in `rhythm`, the bars of points on a line are the gaps between them. The bars of one set of
points relative to another run from each point to the nearest of the others, on one side.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.signatures import rhythm
from novel_topology.signatures.registry import CADENCE_PARTS
from novel_topology.text.marks import PUNCTUATION, Mark, Marks, find_marked_positions
from novel_topology.types import Floats, Ints

MAX_SHORT_SENTENCE_WORDS = 6
MIN_LONG_SENTENCE_WORDS = 35
# The standard deviation of the smoothing kernel, in octaves.
_BANDWIDTH = 0.6
# Added at every scale, so that an empty barcode has a uniform distribution.
_PSEUDO_COUNT = 0.1


class Barcode(NamedTuple):
    """One barcode of a book.

    Attributes
    ----------
    name : str
    parts : set of str
        The `CADENCE_PARTS` from which it is computed.
    octaves : int
        Bars longer than 2 ** octaves count as that long.
    bars : ndarray of shape (n_bars,)
        The bar lengths. docs/cadence.md lists their units.
    """

    name: str
    parts: set[str]
    octaves: int
    bars: Ints

    @property
    def scales(self) -> Floats:
        """The base 2 logarithms of the lengths at which the density of the bars is evaluated."""
        return np.arange(self.octaves + 1.0)


def signature(
    cast: Sequence[Ints], marks: Marks, *, use: Collection[str] = CADENCE_PARTS
) -> Floats:
    """Compute the square root of each barcode's distribution over octaves.

    Proportions change less in translation than rates do, and the square root stabilizes their
    variance.

    Parameters
    ----------
    cast : sequence of ndarray
        Each character's sorted positions.
    marks : ndarray of shape (n_words,)
    use : collection of str
        The available parts. A barcode that needs any other part gives NaN.

    Returns
    -------
    ndarray of shape (n_features,)
    """
    blocks = []
    for barcode in compute_barcodes(cast, marks):
        if barcode.parts.issubset(use):
            density = rhythm.compute_density(barcode.bars, barcode.scales, _BANDWIDTH)
            density += _PSEUDO_COUNT
            blocks.append(np.sqrt(density / density.sum()))
        else:
            blocks.append(np.full(len(barcode.scales), np.nan))
    return np.concatenate(blocks)


def columns(top: int, *, use: Collection[str] = CADENCE_PARTS) -> list[str]:
    """Name each feature by its barcode and bar length, as in `sentences_in_narration_16`."""
    names = []
    for barcode in compute_barcodes([np.empty(0, int)], np.empty(0, np.uint16)):
        names += rhythm.name_scales(barcode.name, barcode.scales)
    return names


def compute_barcodes(cast: Sequence[Ints], marks: Marks) -> Iterator[Barcode]:
    """Yield every barcode, given each character's sorted positions and each word's marks.

    The order is that of the features in the shipped reference and backgrounds.
    """
    boundaries = _Boundaries(marks)
    yield from _compute_nested_barcodes(boundaries, boundaries.sentences, boundaries.paragraphs)
    yield from _compute_nested_barcodes(boundaries, boundaries.clauses, boundaries.sentences)
    yield from _compute_length_barcodes(boundaries)
    yield from _compute_speech_barcodes(boundaries)
    yield from _compute_question_barcodes(boundaries, "questions", Mark.QUESTION)
    yield from _compute_question_barcodes(boundaries, "exclamations", Mark.EXCLAMATION)
    yield from _compute_pause_barcodes(boundaries)
    yield from _compute_name_barcodes(boundaries, cast)


def measure_from_previous(points: Ints, others: Ints) -> Ints:
    """Return the number of words to each point from the previous of `others`, or the start."""
    previous: Ints = np.append(-1, others)[np.searchsorted(others, points)]
    return points - previous


def measure_to_next(points: Ints, others: Ints) -> Ints:
    """Return the number of words from each point to the next of `others`, counting both ends."""
    following: Ints = np.append(others, points[-1:])[np.searchsorted(others, points)]
    return following - points + 1


def measure_gaps(points: Ints) -> Ints:
    """Return the number of words to each point from the previous point, or the start."""
    return np.diff(points, prepend=-1)


def count_units_between(points: Ints, unit_ends: Ints) -> Ints:
    """Return the number of `unit_ends` after the previous point, up to and including each point."""
    return np.diff(np.searchsorted(unit_ends, points, side="right"), prepend=0)


class _Segmentation(NamedTuple):
    """A division of a book into clauses, sentences or paragraphs."""

    unit: str
    part: str
    octaves: int
    """The `Barcode.octaves` of the units' lengths in words."""
    ends: Ints
    """The position of each unit's last word."""


class _Boundaries:
    """A book's three segmentations, and which of its words are speech."""

    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        self.is_speech = (marks & Mark.SPEECH.value) > 0
        clause_ends = find_marked_positions(marks, PUNCTUATION | Mark.SENTENCE)
        sentence_ends = find_marked_positions(marks, Mark.SENTENCE)
        paragraph_ends = find_marked_positions(marks, Mark.PARAGRAPH)
        self.clauses = _Segmentation("clause", "pauses", 5, clause_ends)
        self.sentences = _Segmentation("sentence", "sentences", 7, sentence_ends)
        self.paragraphs = _Segmentation("paragraph", "paragraphs", 9, paragraph_ends)

    def add_narration(self, barcode: Barcode, positions: Ints) -> tuple[Barcode, Barcode]:
        """Return `barcode`, and a copy with only the bars whose `positions` are outside speech."""
        name = f"{barcode.name} in narration"
        bars = barcode.bars[~self.is_speech[positions]]
        return barcode, Barcode(name, barcode.parts | {"speech"}, barcode.octaves, bars)


def _compute_nested_barcodes(
    boundaries: _Boundaries, inner: _Segmentation, outer: _Segmentation
) -> Iterator[Barcode]:
    """Yield the inner units' lengths, their number per outer unit, and the first and last ones."""
    lengths = measure_gaps(inner.ends)
    barcode = Barcode(f"{inner.unit}s", {inner.part}, inner.octaves, lengths)
    yield from boundaries.add_narration(barcode, inner.ends)

    parts = {inner.part, outer.part}
    counts = count_units_between(outer.ends, inner.ends)
    barcode = Barcode(f"{inner.unit}s per {outer.unit}", parts, inner.octaves - 2, counts)
    yield from boundaries.add_narration(barcode, outer.ends)

    is_first = lengths == measure_from_previous(inner.ends, outer.ends)
    is_last = np.isin(inner.ends, outer.ends)
    # A unit that fills its outer unit counts as neither.
    for side, mask in ("first", is_first & ~is_last), ("last", is_last & ~is_first):
        barcode = Barcode(f"{side} {inner.unit}s", parts, inner.octaves, lengths[mask])
        yield from boundaries.add_narration(barcode, inner.ends[mask])


def _compute_length_barcodes(boundaries: _Boundaries) -> Iterator[Barcode]:
    """Yield the paragraphs' lengths, and the gaps between short and between long sentences."""
    paragraphs = boundaries.paragraphs
    lengths = measure_gaps(paragraphs.ends)
    barcode = Barcode("paragraphs", {paragraphs.part}, paragraphs.octaves, lengths)
    yield from boundaries.add_narration(barcode, paragraphs.ends)

    sentence_ends = boundaries.sentences.ends
    lengths = measure_gaps(sentence_ends)
    is_short = lengths <= MAX_SHORT_SENTENCE_WORDS
    is_long = lengths >= MIN_LONG_SENTENCE_WORDS
    for name, mask in ("short sentences", is_short), ("long sentences", is_long):
        gaps = count_units_between(sentence_ends[mask], sentence_ends)
        yield Barcode(name, {"sentences"}, 6, gaps)


def _compute_speech_barcodes(boundaries: _Boundaries) -> Iterator[Barcode]:
    """Yield the gaps between paragraphs of speech, and the runs of speech and of narration."""
    paragraph_ends = boundaries.paragraphs.ends
    is_speech = boundaries.is_speech[paragraph_ends]
    speech_ends = paragraph_ends[is_speech]
    narration_ends = paragraph_ends[~is_speech]
    yield Barcode("turns", {"speech"}, 12, measure_gaps(speech_ends))
    runs = count_units_between(narration_ends, speech_ends)
    yield Barcode("runs of speech", {"speech"}, 5, runs[runs > 0])
    runs = count_units_between(speech_ends, narration_ends)
    yield Barcode("runs of narration", {"speech"}, 5, runs[runs > 0])


def _compute_question_barcodes(boundaries: _Boundaries, name: str, mark: Mark) -> Iterator[Barcode]:
    """Yield the gaps between questions or exclamations, their lengths, and what follows them."""
    sentence_ends = boundaries.sentences.ends
    points = find_marked_positions(boundaries.marks, mark)
    yield Barcode(f"between {name}", {"questions"}, 12, measure_gaps(points))

    parts = {"questions", "sentences"}
    lengths = measure_from_previous(points, sentence_ends)
    yield from boundaries.add_narration(Barcode(name, parts, 6, lengths), points)

    # A tag continues the sentence after the mark, as in: "Who?" she asked.
    tag_starts = np.setdiff1d(points, sentence_ends, assume_unique=True) + 1
    yield Barcode(f"tags of {name}", parts, 6, measure_to_next(tag_starts, sentence_ends))

    remainders = measure_to_next(points, boundaries.paragraphs.ends)
    yield Barcode(f"after {name}", {"questions", "paragraphs"}, 8, remainders)


def _compute_pause_barcodes(boundaries: _Boundaries) -> Iterator[Barcode]:
    """Yield the lengths around commas and semicolons, and the gaps between dashes in narration."""
    clause_ends = boundaries.clauses.ends
    sentence_ends = boundaries.sentences.ends
    # Where dialogue is set with dashes, a dash replaces the comma before "he said".
    for name, mark in ("commas", Mark.COMMA | Mark.DASH), ("semicolons", Mark.SEMICOLON):
        points = find_marked_positions(boundaries.marks, mark)
        points = np.setdiff1d(points, sentence_ends, assume_unique=True)
        yield Barcode(f"before {name}", {"pauses"}, 5, measure_from_previous(points, clause_ends))
        yield Barcode(f"after {name}", {"pauses"}, 5, measure_to_next(points + 1, clause_ends))
        remainders = measure_to_next(points + 1, sentence_ends)
        yield Barcode(f"sentence after {name}", {"pauses", "sentences"}, 6, remainders)
    dashes = find_marked_positions(boundaries.marks, Mark.DASH)
    dashes = dashes[~boundaries.is_speech[dashes]]
    yield Barcode("between dashes", {"pauses", "speech"}, 12, measure_gaps(dashes))


def _compute_name_barcodes(boundaries: _Boundaries, cast: Sequence[Ints]) -> Iterator[Barcode]:
    """Yield the barcodes of `rhythm`, and the mentions' offsets within each segmentation."""
    rhythm_bars = rhythm.compute_barcodes(cast)
    for name in rhythm.BARCODES:
        yield Barcode(name, {"names"}, 12, rhythm_bars[name])

    mentions = np.sort(np.concatenate(cast))
    paragraph_ends = boundaries.paragraphs.ends
    # One is added, since a logarithmic scale has no zero.
    counts = count_units_between(paragraph_ends, mentions) + 1
    barcode = Barcode("names per paragraph", {"names", "paragraphs"}, 4, counts)
    yield from boundaries.add_narration(barcode, paragraph_ends)

    for segmentation in boundaries.clauses, boundaries.sentences, boundaries.paragraphs:
        part = segmentation.part
        octaves = segmentation.octaves - 1
        offsets = {
            f"{part} to names": measure_from_previous(mentions, segmentation.ends),
            f"names to {part}": measure_to_next(mentions, segmentation.ends),
        }
        for name, bars in offsets.items():
            barcode = Barcode(name, {"names", part}, octaves, bars)
            yield from boundaries.add_narration(barcode, mentions)
