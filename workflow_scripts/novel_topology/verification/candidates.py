"""Score one book against the candidates, under one background."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.types import Floats, Ints
from novel_topology.verification.background import Background
from novel_topology.verification.calibration import PERCENTILES, compute_candidate_covariates
from novel_topology.verification.extraction import TextFeatures
from novel_topology.verification.scoring import ImpostorCohort, compute_author_direction

# Filter near-duplicates of this many top candidates only, so that the cohort stays large enough.
_MAX_FILTERED_CANDIDATES = 10
_OUTLIER_PERCENTILE = 98
# The mean of a normal distribution, and one standard deviation above it.
_MEAN_AND_STD_PERCENTILES = (50, 84)


class AuthorProfile(NamedTuple):
    """A summary of a candidate's known works.

    Attributes
    ----------
    mean_values : ndarray of shape (n_features,)
        The mean of the features, weighted by length.
    direction : ndarray of shape (n_features,)
        From `compute_author_direction`.
    covariates : ndarray of shape (2,)
        From `compute_candidate_covariates`.
    work_count : int
    is_outlier : bool
        Whether every work is further from the background's mean than nearly all of its books.
    """

    mean_values: Floats
    direction: Floats
    covariates: Floats
    work_count: int
    is_outlier: bool


class CandidateScores(NamedTuple):
    """One text's results, each with shape (n_candidates,).

    Attributes
    ----------
    scores : ndarray
        S-norm scores.
    llrs : ndarray
        Their log-likelihood ratios.
    adjusted_llrs : ndarray
        The same, after the similarity that the rival candidates also have is subtracted.
    """

    scores: Floats
    llrs: Floats
    adjusted_llrs: Floats


def build_author_profile(background: Background, works: Sequence[TextFeatures]) -> AuthorProfile:
    """Summarize the features of a candidate's works."""
    values = np.array([work.values for work in works])
    lengths = np.array([work.length for work in works])
    z_scores = background.scaler.transform(values, lengths)
    return AuthorProfile(
        mean_values=np.average(values, axis=0, weights=lengths),
        direction=compute_author_direction(z_scores, lengths),
        covariates=compute_candidate_covariates(lengths),
        work_count=len(works),
        is_outlier=_is_outlier(background, z_scores),
    )


def _is_outlier(background: Background, z_scores: Floats) -> bool:
    feature_count = background.feature_set.outlier_feature_count
    if not feature_count:
        return False
    distances = np.abs(z_scores[:, :feature_count]).mean(axis=1)
    background_distances = np.abs(background.z_scores[:, :feature_count]).mean(axis=1)
    return bool(distances.min() > np.percentile(background_distances, _OUTLIER_PERCENTILE))


class CandidateScorer:
    """Scores a book, or passages of it, against the candidates.

    The cohort excludes background authors who may be a candidate or the book's author. They are
    identified by their style, so the spelling of their names is irrelevant.

    Parameters
    ----------
    background : Background
    profiles : mapping of str to AuthorProfile
        By the candidate's name. Results have this order.
    book_features : TextFeatures
        The features of the questioned book.

    Attributes
    ----------
    authors : list of str
    book_embedding : ndarray of shape (n_features,)
    candidate_embeddings : ndarray of shape (n_candidates, n_features)
    """

    def __init__(
        self,
        background: Background,
        profiles: Mapping[str, AuthorProfile],
        book_features: TextFeatures,
    ) -> None:
        self.background = background
        self.feature_set = background.feature_set
        self.profiles = profiles
        self.authors = list(profiles)
        self.book_features = book_features
        self._covariates = np.array([profile.covariates for profile in profiles.values()])

        book_length = np.array([book_features.length])
        book_z_scores = background.scaler.transform(book_features.values[None], book_length)
        directions = np.array([profile.direction for profile in profiles.values()])
        self._cohort = _build_filtered_cohort(background, book_z_scores, directions)
        self.book_embedding = self._cohort.embed(book_z_scores)[0]
        self.candidate_embeddings = self._cohort.embed(directions)

    def compute_scores(self, values: Floats, lengths: Ints) -> Floats:
        """Return the score of each text (row) for each candidate (column)."""
        embeddings = self._cohort.embed(self.background.scaler.transform(values, lengths))
        return self._cohort.compute_scores(embeddings, self.candidate_embeddings)

    def compute_log_likelihood_ratios(self, scores: Floats, lengths: Ints) -> Floats:
        """Calibrate the result of `compute_scores`."""
        calibration = self.background.calibration
        return calibration.compute_log_likelihood_ratios(scores, lengths, self._covariates)

    def score_text(self, text: TextFeatures) -> CandidateScores:
        """Score and calibrate a single text."""
        scores = self.compute_scores(text.values[None], np.array([text.length]))[0]
        adjusted_scores = scores - self._estimate_common_similarity(scores, text.length)
        llrs, adjusted_llrs = self.compute_log_likelihood_ratios(
            np.array([scores, adjusted_scores]), np.full(2, text.length)
        )
        return CandidateScores(scores, llrs, adjusted_llrs)

    def _estimate_common_similarity(self, scores: Floats, length: int) -> float:
        """Return how far the rivals outscore impostors, against the text and its best candidate.

        Authors of a period or a genre that the background lacks all resemble one another.
        Without rivals that cannot be measured, so a fixed fraction of the noise is assumed.
        """
        impostor_scores = self.background.calibration.interpolate_percentiles(length)[0]
        impostor_median, upper = np.interp(_MEAN_AND_STD_PERCENTILES, PERCENTILES, impostor_scores)
        impostor_std = upper - impostor_median
        *rivals, best = np.argsort(scores)
        if not rivals:
            return float(impostor_std / np.sqrt(2))
        estimates = [np.median(scores[rivals])]
        # Across languages, the rivals have the best candidate's language and the text does not.
        if not self.background.is_cross_language:
            embeddings = self.candidate_embeddings
            rival_scores = self._cohort.compute_scores(embeddings[rivals], embeddings[[best]])
            estimates.append(np.median(rival_scores))
        standard_error = impostor_std / np.sqrt(len(estimates) * len(rivals))
        return max(0.0, float(np.mean(estimates) - impostor_median - standard_error))


def _build_filtered_cohort(
    background: Background, book_z_scores: Floats, directions: Floats
) -> ImpostorCohort:
    """Return the cohort without near-duplicates of the book or of the top candidates."""
    authors = background.samples.authors
    damping = background.feature_set.damping
    cohort = ImpostorCohort(background.z_scores, authors, damping)
    book = cohort.embed(book_z_scores)
    candidates = cohort.embed(directions)
    ranking = np.argsort(-cohort.compute_scores(book, candidates)[0])
    probes = np.vstack([book, candidates[ranking[:_MAX_FILTERED_CANDIDATES]]])
    is_kept = ~np.isin(authors, cohort.find_near_duplicates(probes))
    return ImpostorCohort(background.z_scores[is_kept], authors[is_kept], damping)
