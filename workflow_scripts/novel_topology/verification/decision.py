"""The thresholds that convert probabilities to a verdict, all tuned on the background's authors."""

from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from novel_topology.types import Floats
from novel_topology.verification.calibration import compute_posterior
from novel_topology.verification.feature_sets import SupportingEvidence

ATTRIBUTION_THRESHOLD = 0.7
REJECTION_THRESHOLD = 0.8
# With fewer candidates, the similarity that a whole period or genre has cannot be estimated.
_MIN_CANDIDATES_FOR_OUTLIER = 3
_SHORT_TEXT_WORDS = 10_000


class Decision(NamedTuple):
    """A verdict. The field names are columns of the verdicts table."""

    verdict: Literal["attributed", "none", "mixed", "undecided"]
    reason: str
    author: str = ""
    probability: float = np.nan


class Contribution(NamedTuple):
    """One author's proportion of a book's passages, and the probability that they wrote those."""

    proportion: float
    probability: float


def weight_supporting_llrs(llrs: Floats, supporting: SupportingEvidence) -> Floats:
    """Return what the LLRs of a supporting feature set add to those of the primary one."""
    weighted_llrs = supporting.weight * np.nan_to_num(llrs)
    return np.clip(weighted_llrs, supporting.min_llr, supporting.max_llr)


def compute_probabilities(llrs: Floats, adjusted_llrs: Floats, max_probability: float) -> Floats:
    """Return the probability of each candidate, followed by that of an impostor.

    Each takes the more conservative LLRs of `CandidateScores`, so the sum may be below 1.
    """
    candidate_probabilities = compute_posterior(adjusted_llrs)[:-1]
    impostor_probability = compute_posterior(llrs)[-1]
    return np.append(candidate_probabilities, impostor_probability).clip(max=max_probability)


def decide_single_author(
    authors: Sequence[str],
    probabilities: Floats,
    *,
    basis: str,
    length: int,
    caveat: str = "",
    untested_reasons: Sequence[str] = (),
    outliers: Collection[str] = (),
) -> Decision:
    """Decide on a book that is assumed to have one author.

    Parameters
    ----------
    authors : sequence of str
        The candidates who were tested. A tie goes to the first.
    probabilities : ndarray
        Those of `authors`, then of any untested candidates, and last of an impostor.
    basis : str
        What was compared, as in "words and cadence".
    length : int
        Of the book, in words.
    caveat : str
        A sentence that qualifies an attribution.
    untested_reasons : sequence of str
        Why some candidates could not be tested.
    outliers : collection of str
        The `authors` who are outliers of the background.

    Returns
    -------
    Decision
    """
    best_index = int(probabilities[: len(authors)].argmax())
    best_author = authors[best_index]
    best_probability = probabilities[best_index]
    impostor_probability = probabilities[-1]

    if best_probability >= ATTRIBUTION_THRESHOLD:
        if best_author in outliers and len(authors) < _MIN_CANDIDATES_FOR_OUTLIER:
            return Decision(
                "undecided",
                f"It resembles {best_author}, but so might any book of that period and kind, which "
                "the background lacks. Give three or more candidates who are alike in these.",
            )
        sentences = [f"By its {basis}, it is closer to {best_author} than strangers usually come."]
        if caveat:
            sentences.append(caveat)
        sentences.extend(untested_reasons)
        return Decision("attributed", " ".join(sentences), best_author, best_probability)

    if untested_reasons:
        sentences = [f"Its {basis} did not settle it.", *untested_reasons]
        return Decision("undecided", " ".join(sentences))
    if impostor_probability >= REJECTION_THRESHOLD:
        reason = f"By its {basis}, it is further from each candidate than their own books would be."
        return Decision("none", reason, probability=impostor_probability)

    if len(authors) > 1 and probabilities.sum() < ATTRIBUTION_THRESHOLD:
        cause = "It resembles the other candidates too, perhaps only by its period or kind."
    elif length < _SHORT_TEXT_WORDS:
        cause = f"At {length:,} words it is too short for a clear answer."
    else:
        cause = f"By its {basis}, it could be a candidate's or someone else's."
    reason = f"{cause} The likeliest candidate is {best_author}, at {best_probability:.0%}."
    return Decision("undecided", reason)


def decide_multiple_authors(contributions: Mapping[str, Contribution], *, basis: str) -> Decision:
    """Decide on a book whose passages have two or more authors. An impostor's name is ""."""
    phrases = [
        f"{contribution.proportion:.0%} by {author or 'someone else'}"
        for author, contribution in contributions.items()
    ]
    summary = f"{', '.join(phrases[:-1])} and {phrases[-1]}"
    authors = [author for author in contributions if author]
    probability = prod(contributions[author].probability for author in authors)
    if len(authors) > 1 and probability >= ATTRIBUTION_THRESHOLD:
        reason = f"By its {basis}, it is {summary}."
        return Decision("mixed", reason, "; ".join(authors), probability)
    return Decision("undecided", f"It may change hands. By its {basis}, it seems to be {summary}.")
