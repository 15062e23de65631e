"""Build the reference of `cadence` from books of known authors."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from novel_topology.corpus.book import Book
from novel_topology.errors import InputError
from novel_topology.seeding import make_rng
from novel_topology.signatures import cadence
from novel_topology.signatures.augmentation import AUGMENTATION_COUNT, augment_book
from novel_topology.signatures.extraction import find_optional_cast
from novel_topology.signatures.reference import SEGMENT_COUNT, Reference
from novel_topology.signatures.registry import SignatureParams
from novel_topology.text.marks import find_missing_parts


def build_reference(
    books: Iterable[Book], authors: Sequence[str], params: SignatureParams
) -> Reference:
    """Compute the cadence of each book, of an augmented copy, and of each of its segments.

    Parameters
    ----------
    books : iterable of Book
        Each must have a cast, sentences and paragraphs.
    authors : sequence of str
        One entry for each book, from `format_reference_author`.
    params : SignatureParams
        Those of the method `cadence`.

    Returns
    -------
    Reference
    """
    rows = []
    for index, book in enumerate(books):
        cast = find_optional_cast(book, params)
        marks = book.marks
        if not cast or find_missing_parts(marks):
            raise InputError(
                f"{book.title}: lacks a cast, sentences or paragraphs, all of which a reference "
                "book needs. Remove it from the corpus."
            )
        rng = make_rng(index, "edits")
        versions = [(cast, marks), augment_book(cast, marks, index % AUGMENTATION_COUNT, rng)]
        bounds = np.linspace(0, len(marks), SEGMENT_COUNT + 1).astype(int)
        for start, stop in pairwise(bounds):
            segment_cast = [row[(row >= start) & (row < stop)] - start for row in cast]
            versions.append((segment_cast, marks[start:stop]))
        rows.append([cadence.signature(*version) for version in versions])
    return Reference(list(authors), np.array(rows))
