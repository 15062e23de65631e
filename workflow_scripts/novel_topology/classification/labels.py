"""Encode the authors and works of the labelled novels as integers."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from novel_topology.corpus.manifest import CorpusManifest
from novel_topology.corpus.novel import get_author_sort_key
from novel_topology.types import Floats, Ints


@dataclass(frozen=True)
class AuthorLabels:
    """The labelled novels of a corpus.

    A *unit* is the set of one author's books within one work. Sampling, permutation and weighting
    never split a unit.

    Attributes
    ----------
    authors : list of str
        The sorted class names.
    rows : ndarray of shape (n_novels,)
        Each novel's index in the corpus.
    labels : ndarray of shape (n_novels,)
        Each novel's index in `authors`.
    works : ndarray of shape (n_novels,)
        The index of each novel's work.
    """

    authors: list[str]
    rows: Ints
    labels: Ints
    works: Ints

    @cached_property
    def units(self) -> Ints:
        """The index of each novel's unit."""
        return factorize_keys(zip(self.works.tolist(), self.labels.tolist(), strict=True))

    @cached_property
    def unit_labels(self) -> Ints:
        """The label of each unit."""
        return self.labels[self._first_novels]

    @property
    def unit_works(self) -> Ints:
        """The work of each unit."""
        return self.works[self._first_novels]

    @property
    def work_counts(self) -> Ints:
        """The number of works by each author."""
        return np.bincount(self.unit_labels)

    @property
    def weights(self) -> Floats:
        """The weight of each novel, such that each unit sums to 1."""
        return 1 / np.bincount(self.units)[self.units]

    @property
    def balanced_weights(self) -> Floats:
        """The weight of each novel, such that all authors count equally and the sum is 1."""
        work_counts = self.work_counts
        return self.weights / (np.count_nonzero(work_counts) * work_counts[self.labels])

    @cached_property
    def _first_novels(self) -> Ints:
        return np.unique(self.units, return_index=True)[1]


def build_author_labels(
    authors: Sequence[str],
    works: Sequence[Hashable] | None = None,
    subset: Collection[str] | None = None,
) -> AuthorLabels:
    """Encode the novels that have an author.

    Parameters
    ----------
    authors : sequence of str
        Each novel's author, or "" for none.
    works : sequence of hashable, optional
        Each novel's work. By default every novel is a separate work.
    subset : collection of str, optional
        The authors to keep, by default all.

    Returns
    -------
    AuthorLabels
    """
    names = set(authors) - {""}
    if subset is not None:
        names &= set(subset)
    classes = sorted(names, key=get_author_sort_key)
    label_by_author = {author: label for label, author in enumerate(classes)}
    rows = [row for row, author in enumerate(authors) if author in label_by_author]
    labels = np.array([label_by_author[authors[row]] for row in rows], dtype=np.int64)
    work_indices = factorize_keys(row if works is None else works[row] for row in rows)
    return AuthorLabels(classes, np.array(rows, dtype=np.int64), labels, work_indices)


def label_manifest(manifest: CorpusManifest, subset: Collection[str] | None = None) -> AuthorLabels:
    """Apply `build_author_labels` to the novels of `manifest`."""
    authors = [novel.author for novel in manifest.novels]
    works = [novel.work for novel in manifest.novels]
    return build_author_labels(authors, works, subset)


def factorize_keys(keys: Iterable[Hashable]) -> Ints:
    """Map equal keys to equal integers, from 0 in order of first occurrence."""
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(key, len(codes)) for key in keys], dtype=np.int64)
