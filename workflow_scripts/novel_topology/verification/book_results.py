"""Combine one book's comparisons into its verdict, and its rows in each table."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from novel_topology.corpus.book import Book
from novel_topology.types import Floats
from novel_topology.verification.candidates import CandidateScorer
from novel_topology.verification.decision import (
    Contribution,
    Decision,
    compute_probabilities,
    decide_multiple_authors,
    decide_single_author,
    weight_supporting_llrs,
)
from novel_topology.verification.explanation import (
    build_evidence_rows,
    build_percentile_rows,
    compute_percentile_ranks,
)
from novel_topology.verification.segmentation import AuthorSegmentation, segment_by_author
from novel_topology.verification.tables import Row
from novel_topology.verification.verifier import Comparisons

_MAX_UNTESTED_REASONS = 3


class _CombinedScores(NamedTuple):
    """The results of all scorers. Each array follows the order of `authors`."""

    authors: list[str]
    primary_scorers: list[CandidateScorer]
    primary_scores: Floats
    # By the name of their column, with NaN for a candidate who has none.
    supporting_scores: dict[str, Floats]
    llrs: Floats
    adjusted_llrs: Floats

    def rank_candidates(self) -> list[int]:
        """Return the candidates' indices, from the most probable down."""
        ranking: list[int] = np.argsort(-self.adjusted_llrs, kind="stable").tolist()
        return ranking


def verify_book(book: Book, comparisons: Comparisons) -> dict[str, list[Row]]:
    """Return the rows of `book` by the name of their table. A table without rows is omitted."""
    distinct_reasons = list(dict.fromkeys(comparisons.untested_reasons.values()))
    untested_reasons = distinct_reasons[:_MAX_UNTESTED_REASONS]
    if not comparisons.primary:
        decision = Decision("undecided", " ".join(untested_reasons))
        return _build_verdict_rows(book, decision, basis="", passages=[{"nearest": ""}])

    combined = _combine_scores(comparisons)
    ranking = combined.rank_candidates()
    # The best candidate's primary scorer sets the limits, and explains the verdict.
    scorer = combined.primary_scorers[ranking[0]]
    feature_set = scorer.feature_set
    ranked_authors = [combined.authors[index] for index in ranking]
    top_authors = [author for author in ranked_authors if author in scorer.profiles][:2]
    basis, evidence_rows = _describe_evidence(scorer, comparisons.supporting, top_authors)

    # An untested candidate has an LLR of 0.
    padding = (0, len(comparisons.untested_reasons))
    probabilities = compute_probabilities(
        np.pad(combined.llrs, padding),
        np.pad(combined.adjusted_llrs, padding),
        feature_set.max_probability,
    )
    decision = decide_single_author(
        combined.authors,
        probabilities,
        basis=basis,
        length=book.length,
        caveat=feature_set.attribution_caveat,
        untested_reasons=untested_reasons,
        outliers=[author for author, profile in scorer.profiles.items() if profile.is_outlier],
    )

    passages: list[Row] = [
        {"nearest": top_authors[0], "score": combined.primary_scores[ranking[0]]}
    ]
    if feature_set.supports_segmentation and book.text:
        segmentation = segment_by_author(book, scorer)
        passages = _build_passage_rows(segmentation, scorer.authors)
        if segmentation.probabilities:
            basis = feature_set.name
            contributions = _compute_contributions(segmentation, scorer.authors)
            decision = decide_multiple_authors(contributions, basis=basis)
            # The candidates' probabilities assumed a single author.
            probabilities = np.full_like(probabilities, np.nan)

    return _build_verdict_rows(book, decision, basis=basis, passages=passages) | {
        "candidates": _build_candidate_rows(combined, probabilities),
        "evidence": evidence_rows,
        "usual_scores": build_percentile_rows(scorer),
    }


def _combine_scores(comparisons: Comparisons) -> _CombinedScores:
    """Concatenate the primary results, and add the weighted supporting LLRs to them."""
    authors = [author for scorer in comparisons.primary for author in scorer.authors]
    scorers = [scorer for scorer in comparisons.primary for _ in scorer.authors]
    results = [scorer.score_text(scorer.book_features) for scorer in comparisons.primary]
    scores = np.concatenate([result.scores for result in results])
    llrs = np.concatenate([result.llrs for result in results])
    adjusted_llrs = np.concatenate([result.adjusted_llrs for result in results])

    supporting_scores = {}
    for scorer in comparisons.supporting:
        supporting = scorer.feature_set.supporting
        assert supporting
        result = scorer.score_text(scorer.book_features)
        indices = [authors.index(author) for author in scorer.authors]
        llrs[indices] += weight_supporting_llrs(result.llrs, supporting)
        adjusted_llrs[indices] += weight_supporting_llrs(result.adjusted_llrs, supporting)
        column = np.full(len(authors), np.nan)
        column[indices] = result.scores
        supporting_scores[supporting.score_column] = column
    return _CombinedScores(authors, scorers, scores, supporting_scores, llrs, adjusted_llrs)


def _describe_evidence(
    primary_scorer: CandidateScorer,
    supporting_scorers: Sequence[CandidateScorer],
    top_authors: Sequence[str],
) -> tuple[str, list[Row]]:
    """Return the value of the column `basis`, and the rows of the evidence table."""
    labels = [primary_scorer.feature_set.name]
    rows = build_evidence_rows(primary_scorer, top_authors)
    for scorer in supporting_scorers:
        assert scorer.feature_set.supporting
        if top_authors[0] in scorer.profiles:
            labels.append(scorer.feature_set.supporting.label)
        if all(author in scorer.profiles for author in top_authors):
            rows += build_evidence_rows(scorer, top_authors)
    return " and ".join(labels), rows


def _build_candidate_rows(combined: _CombinedScores, probabilities: Floats) -> list[Row]:
    rows = []
    for rank, index in enumerate(combined.rank_candidates(), start=1):
        author = combined.authors[index]
        scorer = combined.primary_scorers[index]
        score = combined.primary_scores[index]
        row: Row = {
            "rank": rank,
            "author": author,
            "basis": scorer.feature_set.name,
            "works": scorer.profiles[author].work_count,
            "probability": probabilities[index],
            "score": score,
        }
        row |= compute_percentile_ranks(scorer, score)
        row |= {column: scores[index] for column, scores in combined.supporting_scores.items()}
        rows.append(row)
    return rows


def _build_verdict_rows(
    book: Book, decision: Decision, *, basis: str, passages: Sequence[Row]
) -> dict[str, list[Row]]:
    """A passage inherits the book's range, author and probability, unless it overrides them."""
    defaults: Row = {"start": 0, "end": book.length, **decision._asdict()}
    verdict = defaults | {"title": book.title, "words": book.length, "basis": basis}
    return {"verdicts": [verdict], "passages": [defaults | passage for passage in passages]}


def _build_passage_rows(segmentation: AuthorSegmentation, authors: Sequence[str]) -> list[Row]:
    author_by_label = [*authors, ""]
    rows = []
    for index, (start, end) in enumerate(pairwise(segmentation.boundaries)):
        scores = segmentation.scores[index]
        row: Row = {
            "start": start,
            "end": end,
            "nearest": authors[scores.argmax()],
            "score": scores.max(),
        }
        if segmentation.probabilities:
            label = segmentation.labels[index]
            row["author"] = author_by_label[label]
            row["probability"] = segmentation.probabilities[label]
        rows.append(row)
    return rows


def _compute_contributions(
    segmentation: AuthorSegmentation, authors: Sequence[str]
) -> dict[str, Contribution]:
    """Return each author's contribution in order of first appearance. An impostor's name is ""."""
    author_by_label = [*authors, ""]
    contributions = {}
    for label in dict.fromkeys(segmentation.labels.tolist()):
        proportion = float(np.mean(segmentation.labels == label))
        probability = segmentation.probabilities[label]
        contributions[author_by_label[label]] = Contribution(proportion, probability)
    return contributions
