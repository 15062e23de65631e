"""Extract a book's features for a background, or raise the reason why that is impossible."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from novel_topology.corpus.book import Book
from novel_topology.errors import InputError, UntaggableBookError
from novel_topology.signatures.extraction import compute_signatures
from novel_topology.types import Floats
from novel_topology.verification.background import Background
from novel_topology.verification.feature_sets import Signature, TermFrequencies


class UnsupportedComparisonError(Exception):
    """A comparison cannot be made. The message is a sentence of the verdict's reason."""


class TextFeatures(NamedTuple):
    """A text's values for a background's features, and its length in words."""

    values: Floats
    length: int


def extract_features(background: Background, book: Book) -> TextFeatures:
    """Return the features of `book`, or raise `UnsupportedComparisonError`."""
    feature_set = background.feature_set
    try:
        length = sum(book.words.values())
    except InputError as error:
        raise UnsupportedComparisonError(
            f"“{book.title}” came as names alone, and a verdict needs its text."
        ) from error
    if length < feature_set.min_words:
        raise UnsupportedComparisonError(
            f"“{book.title}” is too short. It has {length:,} words, and a verdict by "
            f"{feature_set.name} needs {feature_set.min_words:,}."
        )
    if isinstance(feature_set.source, TermFrequencies):
        return TextFeatures(_extract_frequencies(background, feature_set.source, book), length)
    return TextFeatures(_extract_signature(background, feature_set.source, book), length)


def merge_features(texts: Sequence[TextFeatures]) -> TextFeatures:
    """Combine the volumes or chapters of a work, weighted by their lengths."""
    lengths = [text.length for text in texts]
    values = np.average([text.values for text in texts], axis=0, weights=lengths)
    return TextFeatures(values, sum(lengths))


def get_term_counts(source: TermFrequencies, book: Book) -> Mapping[str, int]:
    """Return the count of each term. A book that came as names alone raises `InputError`."""
    counts: Mapping[str, int] = getattr(book, source.counts_attribute)
    return counts


def compute_relative_frequencies(counts: Mapping[str, int], vocabulary: Sequence[str]) -> Floats:
    """Divide the count of each term of `vocabulary` by the total count of all terms."""
    total = max(sum(counts.values()), 1)
    return np.asarray(np.fromiter(map(counts.get, vocabulary, repeat(0)), float) / total)


def _extract_frequencies(background: Background, source: TermFrequencies, book: Book) -> Floats:
    counts = get_term_counts(source, book)
    frequencies = compute_relative_frequencies(counts, background.feature_names)
    coverage = frequencies.sum()
    if coverage < background.min_coverage:
        raise UnsupportedComparisonError(
            f"The background does not fit “{book.title}”, of whose words only {coverage:.0%} "
            "are common there. It differs in language, spelling or kind."
        )
    return frequencies


def _extract_signature(background: Background, source: Signature, book: Book) -> Floats:
    reason = f"“{book.title}” {source.missing_part_reason}"
    try:
        values = compute_signatures([book], source.params)[0]
    except UntaggableBookError as error:
        raise UnsupportedComparisonError(reason) from error
    # NaN marks both the parts that are not used and those that the book lacks.
    finite_values: Floats = values[np.isfinite(values)]
    if len(finite_values) < len(background.feature_names):
        raise UnsupportedComparisonError(reason)
    return finite_values
