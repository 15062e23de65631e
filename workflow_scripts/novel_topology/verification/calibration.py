"""Convert scores to log-likelihood ratios (LLRs) and probabilities, by trials with known answers.

The model is `llr = slope * score - intercept`. Both are log-linear in covariates of the text's
length and of how much is known of the candidate.
"""

from dataclasses import dataclass

import numpy as np

from novel_topology.types import Floats, Ints

PERCENTILES = np.arange(1, 100)
_UNIT_LENGTH_WORDS = 1000


@dataclass(frozen=True)
class Trials:
    """One row for each pair of a text and a candidate.

    Attributes
    ----------
    scores : ndarray of shape (n_trials,)
    lengths : ndarray of shape (n_trials,)
        Of the text, in words.
    candidate_covariates : ndarray of shape (n_trials, 2)
        From `compute_candidate_covariates`.
    is_match : ndarray of shape (n_trials,)
        1 if the candidate wrote the text, and 0 if an impostor did.
    """

    scores: Floats
    lengths: Ints
    candidate_covariates: Floats
    is_match: Ints


@dataclass(frozen=True)
class Calibration:
    """A fitted model of LLRs. The field names are keys in a saved background.

    Attributes
    ----------
    coefficients : ndarray of shape (2, 5)
        Those of the logarithm of the slope, and then of the intercept.
    lengths : ndarray of shape (n_lengths,)
        Text lengths in words, in ascending order.
    percentiles : ndarray of shape (n_lengths, 2, 99)
        For each length, the `PERCENTILES` of impostors' scores and then of true matches' scores.
    """

    coefficients: Floats
    lengths: Ints
    percentiles: Floats

    def compute_log_likelihood_ratios(
        self, scores: Floats, lengths: Ints, candidate_covariates: Floats
    ) -> Floats:
        """Return each score's natural LLR, for the candidate against an impostor.

        `scores` has a row for each of the `lengths`, and a column for each candidate.
        """
        design = _build_design_matrix(lengths[:, None], candidate_covariates[None])
        slope, intercept = _compute_slope_and_intercept(self.coefficients, design)
        return np.asarray(slope * scores - intercept)

    def interpolate_percentiles(self, length: int) -> Floats:
        """Return `percentiles` for a text of `length` words, with shape (2, 99)."""
        log_lengths = np.log(self.lengths)
        weights = [np.interp(np.log(length), log_lengths, row) for row in np.eye(len(log_lengths))]
        return np.asarray(np.tensordot(weights, self.percentiles, 1))


def compute_candidate_covariates(work_lengths: Ints) -> Floats:
    """Return two numbers that fall with the number of known works and with their total length."""
    return np.array([1 / len(work_lengths), _compute_length_covariate(work_lengths.sum())])


def compute_posterior(llrs: Floats) -> Floats:
    """Return the probability of each candidate, followed by that of an impostor.

    The prior gives an impostor the same probability as all the candidates together.
    """
    log_odds = np.append(llrs - np.log(len(llrs)), 0)
    return np.asarray(np.exp(log_odds - np.logaddexp.reduce(log_odds)))


def fit_calibration(trials: Trials, lengths: Ints) -> Calibration:
    """Fit a logistic regression in which true matches and impostors have equal total weight.

    Score percentiles are tabulated at `lengths`, each from the trials that are nearest to it.
    """
    return Calibration(_fit_coefficients(trials), lengths, _tabulate_percentiles(trials, lengths))


def _fit_coefficients(trials: Trials) -> Floats:
    from scipy.optimize import minimize
    from scipy.special import expit

    weights = 1 / np.bincount(trials.is_match)[trials.is_match]
    signs = 2 * trials.is_match - 1
    design = _build_design_matrix(trials.lengths, trials.candidate_covariates)

    def compute_loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        slope, intercept = _compute_slope_and_intercept(parameters.reshape(2, -1), design)
        negative_margins = -signs * (slope * trials.scores - intercept)
        llr_gradient = -signs * weights * expit(negative_margins)
        slope_gradient = llr_gradient * slope * trials.scores
        intercept_gradient = -llr_gradient * intercept
        gradient = np.array([slope_gradient, intercept_gradient]) @ design
        return float(weights @ np.logaddexp(0, negative_margins)), gradient.ravel()

    initial_parameters = np.zeros(2 * design.shape[1])
    result = minimize(compute_loss_and_gradient, initial_parameters, jac=True, tol=1e-6)
    return np.asarray(result.x.reshape(2, -1))


def _tabulate_percentiles(trials: Trials, lengths: Ints) -> Floats:
    nearest_length = np.abs(np.log(trials.lengths[:, None] / lengths)).argmin(axis=1)
    percentiles = np.empty((len(lengths), 2, len(PERCENTILES)))
    for index, is_match in np.ndindex(len(lengths), 2):
        is_selected = (nearest_length == index) & (trials.is_match == is_match)
        percentiles[index, is_match] = np.percentile(trials.scores[is_selected], PERCENTILES)
    return percentiles


def _compute_slope_and_intercept(coefficients: Floats, design: Floats) -> tuple[Floats, Floats]:
    """Both are positive, so the LLR rises with the score, and a score of 0 favors an impostor."""
    return np.exp(design @ coefficients[0]), np.exp(design @ coefficients[1])


def _build_design_matrix(lengths: Ints, candidate_covariates: Floats) -> Floats:
    length_covariate = _compute_length_covariate(lengths)
    columns = np.broadcast_arrays(
        1,
        length_covariate,
        length_covariate**2,
        candidate_covariates[..., 0],
        candidate_covariates[..., 1],
    )
    return np.stack(columns, axis=-1)


def _compute_length_covariate(word_counts: Ints | np.int64) -> Floats:
    return np.asarray(np.sqrt(_UNIT_LENGTH_WORDS / word_counts))
