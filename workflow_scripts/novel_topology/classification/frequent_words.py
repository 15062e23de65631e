"""The matrix of word counts, and the selection of the most frequent words in each fold."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from novel_topology.types import Floats, Ints

# A SciPy CSR array of shape (n_novels, n_words). SciPy is imported lazily, so that jobs of
# methods without words do not load it.
type WordCounts = Any


def build_word_matrix(word_counts: Iterable[Mapping[str, int]]) -> tuple[WordCounts, list[str]]:
    """Return a matrix with a row for each novel's counts, and its sorted vocabulary."""
    from scipy.sparse import csr_array

    word_ids: dict[str, int] = {}
    id_rows, count_rows = [], []
    for counts in word_counts:
        ids = [word_ids.setdefault(word, len(word_ids)) for word in counts]
        id_rows.append(np.array(ids, dtype=np.int32))
        count_rows.append(np.fromiter(counts.values(), dtype=np.int32))
    vocabulary = sorted(word_ids)
    column_by_id = np.argsort([word_ids[word] for word in vocabulary]).astype(np.int32)
    indices = column_by_id[np.hstack(id_rows)]
    indptr = np.cumsum([0, *map(len, id_rows)], dtype=np.int32)
    shape = len(id_rows), len(vocabulary)
    return csr_array((np.hstack(count_rows), indices, indptr), shape), vocabulary


def save_word_matrix(path: Path, matrix: WordCounts) -> None:
    """Save `matrix` as one flat array, so that a job can memory-map only the rows it needs."""
    np.save(path, np.hstack([matrix.shape, matrix.indptr, matrix.indices, matrix.data], dtype="i4"))


def load_word_matrix(path: Path) -> WordCounts:
    """Memory-map a file from `save_word_matrix`."""
    from scipy.sparse import csr_array

    shape, arrays = np.split(np.load(path, mmap_mode="r"), [2])
    indptr, entries = np.split(arrays, [shape[0] + 1])
    matrix = csr_array(tuple(shape), dtype=np.int32)
    # The constructor would copy arrays that are views of a much larger one.
    matrix.indptr = indptr
    matrix.indices, matrix.data = np.split(entries, 2)
    return matrix


class MostFrequentWordSelector:
    """Select the most frequent words of each training set.

    Only candidate words, which may be selected in some fold, are kept as dense columns. That saves
    time and changes no result.

    Parameters
    ----------
    matrix : sparse array of shape (n_novels, n_words)
    train_sets : sequence of ndarray of shape (n_folds, n_train)
        Every training set that will be passed to `select_words`, as rows of `matrix`.
    word_count : int
        The number of words to select.

    Attributes
    ----------
    word_count : int
        The parameter, or the number of distinct words if that is smaller.
    columns : ndarray of shape (n_candidates,)
        The candidates' columns in `matrix`.
    frequencies : ndarray of shape (n_novels, n_candidates)
        The candidates' relative frequencies.
    """

    def __init__(self, matrix: WordCounts, train_sets: Sequence[Ints], word_count: int) -> None:
        word_totals = np.asarray(matrix.sum(0, dtype=float)).ravel()
        novel_lengths = np.asarray(matrix.sum(1, dtype=float)).ravel()
        nonzero_columns = np.flatnonzero(word_totals)
        self.word_count = min(word_count, len(nonzero_columns))

        # Any subset of the words gives a lower bound on a fold's cutoff, and the most frequent
        # give a tight one. A word whose total is below every fold's cutoff is never selected.
        ranked_columns = nonzero_columns[np.argsort(-word_totals[nonzero_columns])]
        top_counts = matrix[:, ranked_columns[: 2 * self.word_count]].toarray().astype(float)
        min_cutoff = min(
            self._find_cutoffs(_sum_fold_counts(top_counts, train)).min() for train in train_sets
        )
        self.columns = nonzero_columns[word_totals[nonzero_columns] >= min_cutoff]
        self._counts = matrix[:, self.columns].toarray().astype(float)
        self.frequencies: Floats = self._counts / np.maximum(novel_lengths, 1)[:, None]

    def select_words(self, train: Ints) -> NDArray[np.bool_]:
        """Return a mask of shape (n_folds, n_candidates). Ties are broken alphabetically."""
        candidate_count = len(self.columns)
        totals = _sum_fold_counts(self._counts, train)
        sort_keys = totals * candidate_count - np.arange(candidate_count)
        return np.asarray(sort_keys >= self._find_cutoffs(sort_keys)[:, None])

    def _find_cutoffs(self, values: Floats) -> Floats:
        """Return the `word_count`-th largest value of each row."""
        return np.asarray(np.partition(values, -self.word_count, axis=1)[:, -self.word_count])


def _sum_fold_counts(counts: Floats, train: Ints) -> Floats:
    membership = np.zeros((len(train), len(counts)))
    np.put_along_axis(membership, train, 1, axis=1)
    return np.asarray(membership @ counts)
