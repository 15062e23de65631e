"""The paper's folds as a scikit-learn splitter."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sklearn.utils.metadata_routing import MetadataRequest

from novel_topology.classification.labels import AuthorLabels, build_author_labels
from novel_topology.corpus.grouping import MIN_WORKS
from novel_topology.evaluation.folds import make_pair_folds
from novel_topology.settings import CrossValidation
from novel_topology.types import Ints


@dataclass(frozen=True)
class BalancedFolds:
    """A cross-validation splitter that samples equally many works by each author.

    The books of one work share a fold. Books without an author are in no fold.

    Parameters
    ----------
    iterations : int, default=250
        Each iteration samples as many works by each author as the smallest author has.
    folds : int, default=10
        The number of unstratified folds in an iteration, or one per work if there are fewer works.
    seed : int, default=2018
    """

    iterations: int = CrossValidation.iterations
    folds: int = CrossValidation.folds
    seed: int = CrossValidation.seed

    def __post_init__(self) -> None:
        CrossValidation(**vars(self))

    def split(self, X: Any, y: Any, groups: Any = None) -> Iterator[tuple[Ints, Ints]]:
        """Generate the training and test indices of each fold, iteration by iteration.

        Parameters
        ----------
        X : sequence or array with one item for each novel
        y : iterable of str
            The authors, of whom at least two must remain, each with at least three works.
        groups : iterable of hashable, optional
            The works. By default they are each `Book.work`, or else every novel is a separate one.

        Yields
        ------
        train, test : ndarray of int
        """
        labeled = check_labels(X, y, groups)
        splits = {}
        for group in make_pair_folds(labeled, **vars(self)):
            for train, test, iteration, fold in zip(*group, strict=True):
                splits[iteration, fold] = labeled.rows[train], labeled.rows[test]
        for key in sorted(splits):
            yield splits[key]

    def get_n_splits(self, X: Any, y: Any, groups: Any = None) -> int:
        """Return the number of folds that `split` generates for the same arguments."""
        return sum(1 for _ in self.split(X, y, groups))

    def get_metadata_routing(self) -> MetadataRequest:
        """Request `groups` for `split` under metadata routing, as `GroupKFold` does."""
        request = MetadataRequest(owner=type(self).__name__)
        request.split.add_request(param="groups", alias=True)
        return request


def check_labels(
    X: Any, authors: Iterable[object], works: Iterable[Hashable] | None
) -> AuthorLabels:
    """Encode a caller's authors and works, or raise ValueError if they cannot be cross-validated.

    A missing author is NaN, None or "". A novel whose work is missing is a separate work.
    """
    names = ["" if pd.isna(author) else str(author) for author in authors]
    novels = range(X.shape[0]) if getattr(X, "ndim", 1) > 1 else X
    works = [getattr(novel, "work", "") for novel in novels] if works is None else list(works)
    if not len(novels) == len(names) == len(works):
        raise ValueError(
            f"Got {len(novels)} books, {len(names)} authors and {len(works)} works. "
            "Expected one of each per novel."
        )
    # A tuple cannot collide with a work that is a number.
    work_keys = [(row,) if pd.isna(work) or work == "" else work for row, work in enumerate(works)]
    labeled = build_author_labels(names, work_keys)
    if len(labeled.authors) < 2 or labeled.work_counts.min() < MIN_WORKS:
        work_counts = zip(labeled.authors, labeled.work_counts, strict=True)
        listing = ", ".join(f"{author} ({count})" for author, count in work_counts)
        raise ValueError(
            f"Expected two or more authors, each with at least {MIN_WORKS} works, "
            f"and got: {listing or 'none'}."
        )
    return labeled
