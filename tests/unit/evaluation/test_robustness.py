import numpy as np
import pytest

from novel_topology.corpus.book import Book
from novel_topology.evaluation.robustness import compute_shifts, perturb_book


def test_perturb_book_removes_same_positions_from_words_and_mentions():
    book = Book.from_mentions([(position, "Ann") for position in range(0, 1000, 2)], 1000)
    book.text = "Ann ran. " * 500
    first_half, thinned = perturb_book(book, np.random.default_rng(0)).values()
    assert (first_half.mentions, first_half.length) == (book.mentions[:250], 500)
    assert first_half.words == {"ann": 250, "ran": 250}
    assert thinned.length == 1000
    assert len(thinned.mentions) == thinned.words["ann"] == pytest.approx(250, abs=40)


def test_compute_shifts_divides_by_median_and_ranks_ties_last():
    novel_distances = np.array([[0, 2, 4], [2, 0, 9], [4, 9, 0]])
    version_distances = np.array([[1, 3, 3], [5, 6, 6]])
    shifts, ranks = compute_shifts(version_distances, np.array([0, 1]), novel_distances)
    assert shifts.tolist() == [0.25, 1.5]
    assert ranks.tolist() == [1, 3]
