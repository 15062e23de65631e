"""Rows that explain a verdict: how typical a score is, and which features contribute most."""

from collections.abc import Sequence

import numpy as np

from novel_topology.verification.calibration import PERCENTILES
from novel_topology.verification.candidates import CandidateScorer
from novel_topology.verification.tables import Row

# The name of the second candidate if there is only one.
BACKGROUND_LABEL = "other authors"
_MAX_FEATURES_FOR = 12
_MAX_FEATURES_AGAINST = 4
_RATE_UNIT = 1000


def compute_percentile_ranks(scorer: CandidateScorer, score: float) -> Row:
    """Return the percentages of true matches and of impostors that score below `score`."""
    calibration = scorer.background.calibration
    impostor_scores, match_scores = calibration.interpolate_percentiles(scorer.book_features.length)
    return {
        "matches_below": np.searchsorted(match_scores, score),
        "strangers_below": np.searchsorted(impostor_scores, score),
    }


def build_percentile_rows(scorer: CandidateScorer) -> list[Row]:
    """Return the rows of the table `usual_scores`, for texts of the book's length."""
    calibration = scorer.background.calibration
    impostor_scores, match_scores = calibration.interpolate_percentiles(scorer.book_features.length)
    return [
        {"percentile": percentile, "strangers": impostor_scores[i], "matches": match_scores[i]}
        for i, percentile in enumerate(PERCENTILES)
    ]


def build_evidence_rows(scorer: CandidateScorer, top_authors: Sequence[str]) -> list[Row]:
    """Return the largest terms of the difference between the book's cosines to two candidates.

    `top_authors` has one or two candidates, and a single one is contrasted with the background.
    A term is listed only if its three rates agree with its sign, so that a reader can check it.
    """
    background = scorer.background
    first_author = top_authors[0]
    contrast = scorer.candidate_embeddings[scorer.authors.index(first_author)]
    if len(top_authors) > 1:
        second_author = top_authors[1]
        second_values = scorer.profiles[second_author].mean_values
        contrast = contrast - scorer.candidate_embeddings[scorer.authors.index(second_author)]
    else:
        second_author = BACKGROUND_LABEL
        second_values = background.samples.mean
    terms = scorer.book_embedding * contrast

    exponent = scorer.feature_set.rate_exponent
    book_rates = scorer.book_features.values**exponent
    first_rates = scorer.profiles[first_author].mean_values ** exponent
    second_rates = second_values**exponent
    first_distances = np.abs(np.sqrt(book_rates) - np.sqrt(first_rates))
    second_distances = np.abs(np.sqrt(book_rates) - np.sqrt(second_rates))
    consistent_terms = np.where(terms * (second_distances - first_distances) > 0, terms, 0)

    order = np.argsort(-consistent_terms, kind="stable")
    features_for = [i for i in order[:_MAX_FEATURES_FOR] if consistent_terms[i]]
    features_against = [i for i in order[::-1][:_MAX_FEATURES_AGAINST] if consistent_terms[i]]
    total = np.abs(terms).sum()
    return [
        {
            "kind": scorer.feature_set.evidence_kind,
            "feature": background.feature_names[index],
            "first": first_author,
            "second": second_author,
            "favours": second_author if terms[index] < 0 else first_author,
            "weight": 100 * abs(terms[index]) / total,
            "in_book": _RATE_UNIT * book_rates[index],
            "in_first": _RATE_UNIT * first_rates[index],
            "in_second": _RATE_UNIT * second_rates[index],
        }
        # In a small feature set, the two ends of the order can overlap.
        for index in dict.fromkeys(features_for + features_against)
    ]
