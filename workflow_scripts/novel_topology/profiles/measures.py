"""Interpretable measures of one book, computed from the barcodes of `rhythm` and `cadence`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from novel_topology.corpus.book import Book
from novel_topology.errors import InputError
from novel_topology.methods import METHODS
from novel_topology.settings import Characters
from novel_topology.signatures import cadence, rhythm
from novel_topology.signatures.extraction import find_cast_positions
from novel_topology.text.marks import Mark, Marks, find_marked_positions, find_missing_parts
from novel_topology.types import Floats, Ints

BOOK_COLUMNS = ["author", "title", "work", "language"]
# The maximum distance at which a name is near another, or near the start of its sentence.
_NEAR_WORDS = 3
# About one page.
_LONG_GAP_WORDS = 250


class Measure(NamedTuple):
    """How a measure is presented.

    Attributes
    ----------
    label : str
    sentence : str
        A format string with one field, for a value or a range.
    sign : str
        The unit symbol that follows a value: "%" or "".
    """

    label: str
    sentence: str
    sign: str = ""


MEASURES = {
    "names": Measure("Names per 1,000 words", "The leading names occur {} times in 1,000 words"),
    "lead": Measure(
        "Share of the commonest name", "The commonest name makes up {} of the leading names", "%"
    ),
    "repeats": Measure(
        "Next name repeats the last", "The next name repeats the last {} of the time", "%"
    ),
    "pairs": Measure(
        "Names in one breath",
        f"When the name changes, the new one follows within {_NEAR_WORDS} words {{}} of the time",
        "%",
    ),
    "silences": Measure(
        "Long gaps without a name",
        f"Of the gaps between names, {{}} exceed {_LONG_GAP_WORDS} words",
        "%",
    ),
    "return": Measure("Words until a name returns", "A name typically returns after {} words"),
    "openings": Measure(
        "Names that open a sentence",
        f"Of the leading names, {{}} stand in the first {_NEAR_WORDS} words of a sentence",
        "%",
    ),
    "sentence": Measure("Words per sentence", "The average sentence has {} words"),
    "short_sentences": Measure(
        "Short sentences",
        f"Of the sentences, {{}} have {cadence.MAX_SHORT_SENTENCE_WORDS} words or fewer",
        "%",
    ),
    "long_sentences": Measure(
        "Long sentences",
        f"Of the sentences, {{}} have {cadence.MIN_LONG_SENTENCE_WORDS} words or more",
        "%",
    ),
    "clause": Measure("Words between pauses", "Punctuation comes every {} words"),
    "paragraph": Measure("Words per paragraph", "The average paragraph has {} words"),
    "speech": Measure(
        "Paragraphs that open with speech", "Of the paragraphs, {} open with speech", "%"
    ),
    "questions": Measure("Questions per 100 sentences", "There are {} questions in 100 sentences"),
    "exclamations": Measure(
        "Exclamations per 100 sentences", "There are {} exclamations in 100 sentences"
    ),
    "semicolons": Measure("Semicolons per 1,000 words", "There are {} semicolons in 1,000 words"),
    "dashes": Measure("Dashes per 1,000 words", "There are {} dashes in 1,000 words"),
}


class Curve(NamedTuple):
    """The distribution of a barcode's lengths, from 1 to `2**octaves` words."""

    label: str
    octaves: int

    @property
    def scales(self) -> Floats:
        """The base-2 logarithms of the lengths at which it is evaluated, two per octave."""
        return rhythm.SCALES[: 2 * self.octaves + 1]


# The keys are names of barcodes.
CURVES = {
    "repeat": Curve("Gaps before the same name", 12),
    "handover": Curve("Gaps before another name", 12),
    "return": Curve("Gaps until a name returns", 12),
    "sentences": Curve("Sentences", 8),
    "paragraphs": Curve("Paragraphs", 10),
}
LENGTH_COLUMNS = {name: rhythm.name_scales(name, curve.scales) for name, curve in CURVES.items()}

type _Barcodes = Mapping[str, Ints]


def measure_books(
    books: Iterable[Book],
    *,
    top: int = Characters.top,
    fewest: int = Characters.fewest,
    names: bool = True,
    lengths: bool = False,
) -> pd.DataFrame:
    """Compute interpretable measures of each book's names, sentences and paragraphs.

    Parameters
    ----------
    books : iterable of Book
        The index of a Series is kept.
    top : int
        The number of most frequent names that are measured, as in `rhythm`.
    fewest : int
        The minimum number of names. In a book with fewer, the measures of names are NaN.
    names : bool
        If false, no book is tagged, and the measures of names are NaN.
    lengths : bool
        Whether to add the percentage of gaps, sentences and paragraphs at each length in words,
        in columns such as `handover_16`.

    Returns
    -------
    DataFrame
        One row for each book: `author`, `title`, `work` and `language`, and then the measures that
        docs/profiles.md defines. The measures of sentences are NaN for a book without text.
    """
    rows = []
    for book in books:
        if not isinstance(book, Book):
            raise TypeError(f"Expected a sequence of Book objects, and got {book!r:.60}.")
        cast: list[Ints] = []
        if names:
            bare_names = METHODS["rhythm"].bare_names
            cast = find_cast_positions(book, top, min(fewest, top), bare_names=bare_names)
        values, barcodes = _compute_measures(cast, _get_marks(book), book.length)
        if lengths:
            values |= _compute_length_distributions(barcodes)
        rows.append({column: getattr(book, column) for column in BOOK_COLUMNS} | values)

    numeric_columns = list(MEASURES)
    if lengths:
        numeric_columns += [column for columns in LENGTH_COLUMNS.values() for column in columns]
    index = books.index if isinstance(books, pd.Series) else None
    table = pd.DataFrame(rows, index=index, columns=BOOK_COLUMNS + numeric_columns)
    return pd.concat([table[BOOK_COLUMNS], table[numeric_columns].astype(float)], axis=1)


def compute_axis_limit(values: pd.Series) -> float:
    """Return a round number at or above the maximum of `values`, or 1 if none is positive.

    Axes start at zero, so that similar books are drawn close together.
    """
    max_value = values.max()
    if not max_value > 0:  # This includes NaN.
        return 1
    step = 10.0 ** math.floor(math.log10(max_value)) / 2
    return float(f"{math.ceil(max_value / step) * step:.3g}")


def _get_marks(book: Book) -> Marks:
    try:
        return book.marks
    except InputError:  # The book came as names alone.
        return np.empty(0, np.uint16)


def _compute_measures(
    cast: Sequence[Ints], marks: Marks, length: int
) -> tuple[dict[str, float], _Barcodes]:
    """Return the measures that the inputs allow, and the barcodes that they come from."""
    values: dict[str, float] = {}
    barcodes: dict[str, Ints] = {}
    if cast:
        barcodes |= rhythm.compute_barcodes(cast)
        values |= _compute_name_measures(cast, barcodes, length)

    missing_parts = find_missing_parts(marks)
    if "sentences" in missing_parts:
        return values, barcodes
    for barcode in cadence.compute_barcodes(cast or [np.empty(0, int)], marks):
        barcodes[barcode.name] = barcode.bars
    values |= _compute_sentence_measures(barcodes, marks)
    if cast:
        values["openings"] = 100 * float(np.mean(barcodes["sentences to names"] <= _NEAR_WORDS))
    if "paragraphs" not in missing_parts:
        values["paragraph"] = barcodes["paragraphs"].mean()
        values["speech"] = _compute_percentage(len(barcodes["turns"]), len(barcodes["paragraphs"]))
    return values, barcodes


def _compute_name_measures(
    cast: Sequence[Ints], barcodes: _Barcodes, length: int
) -> dict[str, float]:
    mention_counts = [len(positions) for positions in cast]
    gaps = barcodes["cast"]
    handovers = barcodes["handover"]
    returns = barcodes["return"]
    return {
        "names": 1000 * sum(mention_counts) / length,
        "lead": 100 * max(mention_counts) / sum(mention_counts),
        "repeats": _compute_percentage(len(barcodes["repeat"]), len(gaps)),
        "pairs": _compute_percentage(int((handovers <= _NEAR_WORDS).sum()), len(handovers)),
        "silences": _compute_percentage(int((gaps > _LONG_GAP_WORDS).sum()), len(gaps)),
        "return": float(np.median(returns)) if len(returns) else math.nan,
    }


def _compute_sentence_measures(barcodes: _Barcodes, marks: Marks) -> dict[str, float]:
    sentences = barcodes["sentences"]
    return {
        "sentence": sentences.mean(),
        "short_sentences": 100 * float(np.mean(sentences <= cadence.MAX_SHORT_SENTENCE_WORDS)),
        "long_sentences": 100 * float(np.mean(sentences >= cadence.MIN_LONG_SENTENCE_WORDS)),
        "clause": barcodes["clauses"].mean(),
        "questions": _compute_percentage(len(barcodes["questions"]), len(sentences)),
        "exclamations": _compute_percentage(len(barcodes["exclamations"]), len(sentences)),
        "semicolons": 1000 * len(find_marked_positions(marks, Mark.SEMICOLON)) / len(marks),
        "dashes": 1000 * len(find_marked_positions(marks, Mark.DASH)) / len(marks),
    }


def _compute_length_distributions(barcodes: _Barcodes) -> dict[str, float]:
    """Return the `LENGTH_COLUMNS` of each barcode that has bars, in percent."""
    values: dict[str, float] = {}
    for name, curve in CURVES.items():
        bars = barcodes.get(name, np.empty(0, int))
        if len(bars):
            percentages = 100 * rhythm.compute_density(bars, curve.scales) / len(bars)
            values.update(zip(LENGTH_COLUMNS[name], percentages, strict=True))
    return values


def _compute_percentage(count: int, total: int) -> float:
    return 100 * count / total if total else math.nan
