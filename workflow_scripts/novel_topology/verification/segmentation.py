"""Find changes of author within a book, by a sliding window and Viterbi decoding.

A label is a candidate's index. The impostor's label is the number of candidates.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.corpus.book import Book
from novel_topology.lang.registry import get_language
from novel_topology.text.categorical import encode_text
from novel_topology.types import Floats, Ints
from novel_topology.verification.calibration import compute_posterior
from novel_topology.verification.candidates import CandidateScorer
from novel_topology.verification.decision import compute_probabilities
from novel_topology.verification.extraction import TextFeatures

_PASSAGE_WORDS = 1000
_WINDOW_PASSAGES = 3
# The cost of a change of author, in log-odds.
_SWITCH_PENALTY = 5.0
_MIN_PASSAGES = 5
_MIN_CANDIDATE_PROBABILITY = 0.5
# An impostor needs more, since any author's atypical chapters may resemble an impostor's.
_MIN_IMPOSTOR_PROBABILITY = 0.95
_MIN_IMPOSTOR_PROPORTION = 0.25


class AuthorSegmentation(NamedTuple):
    """The author of each passage of a book.

    Attributes
    ----------
    boundaries : ndarray of shape (n_passages + 1,)
        The start of each passage in words, followed by the book's length.
    scores : ndarray of shape (n_passages, n_candidates)
        The scores of the window around each passage.
    labels : ndarray of shape (n_passages,)
    probabilities : dict of int to float
        For each label, from all of its passages together. Empty unless there are several labels.
    """

    boundaries: Ints
    scores: Floats
    labels: Ints
    probabilities: dict[int, float]


def segment_by_author(book: Book, scorer: CandidateScorer) -> AuthorSegmentation:
    """Return the most likely labels, among authors whose pooled passages are verified as theirs."""
    boundaries, counts = _count_passage_words(book, scorer.background.feature_names)
    window_size = min(_WINDOW_PASSAGES, len(counts))
    frequencies, lengths = _normalize_counts(_sum_windows(counts, window_size))
    scores = scorer.compute_scores(frequencies, lengths)
    # Each passage is in `window_size` windows. The impostor's LLR is 0 by definition.
    candidate_llrs = scorer.compute_log_likelihood_ratios(scores, lengths) / window_size
    llrs = np.column_stack([candidate_llrs, np.zeros(len(counts))])
    impostor_label = len(scorer.authors)

    while True:
        labels = decode_viterbi(llrs, _SWITCH_PENALTY)
        distinct_labels = np.unique(labels).tolist()
        if len(distinct_labels) == 1:
            return AuthorSegmentation(boundaries, scores, labels, {})
        probabilities = {
            label: _compute_label_probability(label, labels, counts, scorer)
            for label in distinct_labels
        }
        rejected_label = _find_rejected_label(probabilities, labels, impostor_label)
        if rejected_label is None:
            return AuthorSegmentation(boundaries, scores, labels, probabilities)
        # The impostor is readmitted, since it may fit the passages of a rejected candidate.
        llrs[:, impostor_label] = 0
        llrs[:, rejected_label] = -np.inf


def decode_viterbi(llrs: Floats, switch_penalty: float) -> Ints:
    """Return the column of each row that maximizes the sum, less a penalty for each switch."""
    totals = llrs.copy()
    for row in range(1, len(totals)):
        totals[row] += np.maximum(totals[row - 1], totals[row - 1].max() - switch_penalty)
    path = totals.argmax(axis=1)
    for row in range(len(totals) - 2, -1, -1):
        if totals[row, path[row + 1]] >= totals[row].max() - switch_penalty:
            path[row] = path[row + 1]
    return np.asarray(path)


def _compute_label_probability(
    label: int, labels: Ints, counts: Floats, scorer: CandidateScorer
) -> float:
    """Score all the passages with `label` as one text. Too few passages have probability 0."""
    is_impostor = label == len(scorer.authors)
    is_selected = labels == label
    min_proportion = _MIN_IMPOSTOR_PROPORTION if is_impostor else 0
    if is_selected.sum() < max(_MIN_PASSAGES, min_proportion * len(labels)):
        return 0.0
    frequencies, lengths = _normalize_counts(counts[is_selected].sum(axis=0, keepdims=True))
    result = scorer.score_text(TextFeatures(frequencies[0], lengths[0]))
    max_probability = scorer.feature_set.max_probability
    if is_impostor:
        # It is sufficient that none of the book's other authors wrote these passages.
        other_labels = np.setdiff1d(labels, label)
        other_probability = compute_posterior(result.llrs)[other_labels].sum()
        return min(max_probability, 1 - float(other_probability))
    return float(compute_probabilities(result.llrs, result.adjusted_llrs, max_probability)[label])


def _find_rejected_label(
    probabilities: dict[int, float], labels: Ints, impostor_label: int
) -> int | None:
    """Return one label below its threshold: the impostor, or else the least probable candidate."""
    if probabilities.get(impostor_label, 1) < _MIN_IMPOSTOR_PROBABILITY:
        return impostor_label
    rejected_labels = [
        label
        for label, probability in probabilities.items()
        if probability < _MIN_CANDIDATE_PROBABILITY
    ]
    return min(
        rejected_labels,
        key=lambda label: (probabilities[label], np.count_nonzero(labels == label)),
        default=None,
    )


def _count_passage_words(book: Book, vocabulary: Sequence[str]) -> tuple[Ints, Floats]:
    """Return the passages' boundaries, and their counts of each word of `vocabulary`.

    A last column counts all other words. As in `Book.words`, case is folded and numbers are
    not counted.
    """
    fold_case = get_language(book.language or book.record.language).fold_case
    column_by_word = {word: column for column, word in enumerate(vocabulary)}
    other_column = len(column_by_word)
    number_column = other_column + 1

    def get_column(token: str) -> int:
        if not token[0].isalpha():
            return number_column
        return column_by_word.get(fold_case(token), other_column)

    tokens = encode_text(book.text).words
    columns = tokens.map_to_array(get_column, int)
    passage_count = max(1, len(tokens) // _PASSAGE_WORDS)
    boundaries = np.linspace(0, len(tokens), passage_count + 1).astype(int)
    counts = [
        np.bincount(passage, minlength=number_column)[:number_column]
        for passage in np.split(columns, boundaries[1:-1])
    ]
    return boundaries, np.array(counts, float)


def _sum_windows(counts: Floats, window_size: int) -> Floats:
    """Sum the rows of a window around each row. At the ends, the window is shifted inwards."""
    cumulative = np.vstack([np.zeros(counts.shape[1]), counts.cumsum(axis=0)])
    starts = np.clip(np.arange(len(counts)) - window_size // 2, 0, len(counts) - window_size)
    return np.asarray(cumulative[starts + window_size] - cumulative[starts])


def _normalize_counts(counts: Floats) -> tuple[Floats, Ints]:
    """Return the relative frequencies of the vocabulary, and each row's length in words."""
    lengths = counts.sum(axis=1).astype(int).clip(1)
    return counts[:, :-1] / lengths[:, None], lengths
