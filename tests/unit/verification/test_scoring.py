import numpy as np
import pytest
from scipy import linalg, stats

from novel_topology.verification.scoring import ImpostorCohort


def compute_mean_direction(rows):
    total = sum(row / linalg.norm(row) for row in rows)
    return total / linalg.norm(total)


@pytest.mark.parametrize("damping", [0.4, np.inf])
def test_compute_scores_matches_definition_of_s_norm(damping):
    z_scores, text, candidate = np.split(np.random.default_rng(1).normal(size=(14, 30)), [12, 13])
    authors = np.array([3, 3, 5, 5, 5, *range(6, 13)])
    books_by_author = [z_scores[authors == author] for author in set(authors)]

    centroids = np.array([compute_mean_direction(books) for books in books_by_author])
    damping_matrix = linalg.inv(linalg.sqrtm(np.eye(30) + centroids.T @ centroids / damping))
    impostors = np.array([compute_mean_direction(b @ damping_matrix) for b in books_by_author])
    text_direction = compute_mean_direction(text @ damping_matrix)
    candidate_direction = compute_mean_direction(candidate @ damping_matrix)
    cosine = text_direction @ candidate_direction
    expected = stats.zmap(cosine, impostors @ text_direction).item()
    expected += stats.zmap(cosine, impostors @ candidate_direction).item()

    cohort = ImpostorCohort(z_scores, authors, damping)
    score = cohort.compute_scores(cohort.embed(text), cohort.embed(candidate))
    assert score.item() == pytest.approx(expected)


def test_find_near_duplicates_returns_only_author_of_noisy_copy():
    rng = np.random.default_rng(0)
    z_scores = rng.normal(size=(40, 500))
    cohort = ImpostorCohort(z_scores, np.arange(100, 140), damping=0.4)
    noise = rng.normal(size=(1, 500))
    assert cohort.find_near_duplicates(cohort.embed(z_scores[[7]] + noise)).tolist() == [107]
    assert cohort.find_near_duplicates(cohort.embed(noise)).tolist() == []
