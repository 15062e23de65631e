"""The reference: the within-author covariance of cadences, estimated from other authors' books.

A corpus with three books per author cannot estimate that covariance, so the discriminant shrinks
towards the reference's.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Self

import numpy as np

from novel_topology.corpus.author_names import split_author_name
from novel_topology.corpus.builtin import RESOURCES
from novel_topology.errors import InputError
from novel_topology.signatures.augmentation import AUGMENTATION_COUNT
from novel_topology.types import Floats

SEGMENT_COUNT = 4
_SHIPPED_PATH = RESOURCES / "reference.npz"
# A root mean square difference. Two editions of a book are closer, and two authors further apart.
_SAME_BOOK_THRESHOLD = 0.025
# The minimum of difflib's similarity ratio between two spellings of a surname.
_MIN_SURNAME_SIMILARITY = 0.8
# In the pooled covariance, a larger group has the weight of one of this size.
_MAX_GROUP_SIZE = 6
# The proportion by which the off-diagonal covariances are shrunk towards zero.
_DIAGONAL_SHRINKAGE = 0.3
# The proportion of the mean variance that is added to every variance.
_RIDGE = 0.1


@dataclass(frozen=True)
class Reference:
    """The cadences of books by known authors.

    Attributes
    ----------
    authors : list of str
        Each book's author, followed by any other surnames, as in "Mark Twain, Clemens".
    signatures : ndarray of shape (n_books, 2 + SEGMENT_COUNT, n_features)
        The cadence of each whole book, of an augmented copy, and of each segment.
    """

    authors: list[str]
    signatures: Floats

    def exclude_authors(self, authors: Iterable[object], signatures: Floats) -> Self:
        """Return a copy without the authors of the corpus to be evaluated.

        Parameters
        ----------
        authors : iterable
            Their names. A similar surname is a match, since excluding too many costs little.
        signatures : ndarray of shape (n_books, n_features)
            The cadences of their books. The author of a near-duplicate is excluded too.

        Returns
        -------
        Reference
        """
        name_words = {word for author in set(authors) for word in split_author_name(str(author))}
        excluded = {author for author in set(self.authors) if _match_surname(author, name_words)}
        for signature in signatures[np.isfinite(signatures).any(axis=1)]:
            distances = np.sqrt(np.nanmean((self.signatures[:, 0] - signature) ** 2, axis=1))
            duplicate_rows = np.flatnonzero(distances < _SAME_BOOK_THRESHOLD)
            excluded.update(self.authors[row] for row in duplicate_rows)
        rows = [row for row, author in enumerate(self.authors) if author not in excluded]
        return type(self)([self.authors[row] for row in rows], self.signatures[rows])

    def estimate_moments(self) -> Floats:
        """Estimate the mean cadence, and the covariance within an author.

        The covariance is the mean of that among an author's books and that among a book's
        segments, plus the effect of every augmentation. It is regularized towards its diagonal,
        and towards equal variances.

        Returns
        -------
        ndarray of shape (1 + n_features, n_features)
            The mean in the first row, and the covariance in the others.
        """
        if not self.authors:
            raise InputError(
                "The reference of `cadence` is empty after excluding the authors of this corpus. "
                "Remove `cadence` from `methods`, or use fewer authors."
            )
        books = self.signatures[:, 0]
        augmented_books = self.signatures[:, 1]
        segments = self.signatures[:, 2:]
        authors = np.array(self.authors)
        books_by_author = [books[authors == author] for author in sorted(set(self.authors))]
        covariance = _pool_covariance(books_by_author) / 2 + _pool_covariance(segments) / 2
        # Each book has only one of the augmentations, so their mean effect is scaled to the sum.
        effects = augmented_books - books
        covariance += AUGMENTATION_COUNT * effects.T @ effects / len(effects)

        variances = np.diag(covariance)
        diagonal = _DIAGONAL_SHRINKAGE * variances + _RIDGE * variances.mean()
        regularized = (1 - _DIAGONAL_SHRINKAGE) * covariance + np.diag(diagonal)
        return np.vstack([books.mean(axis=0), regularized])

    def save(self, path: str | Path) -> None:
        """Write a compressed archive, with the signatures in half precision."""
        signatures = self.signatures.astype(np.float16)
        np.savez_compressed(path, authors=self.authors, signatures=signatures)


def read_reference(path: str | Path = _SHIPPED_PATH) -> Reference:
    """Read an archive from `Reference.save`, by default the shipped one."""
    with np.load(path) as archive:
        return Reference(archive["authors"].tolist(), archive["signatures"].astype(float))


def format_reference_author(author: str, other_names: str) -> str:
    """Format an entry of `Reference.authors` from those columns of resources/reference.tsv."""
    return ", ".join([author, *other_names.split()])


def _pool_covariance(groups: Iterable[Floats]) -> Floats:
    """Return the pooled within-group covariance, with group weights capped by `_MAX_GROUP_SIZE`."""
    blocks = []
    total_degrees_of_freedom = 0
    for group in groups:
        degrees_of_freedom = min(len(group), _MAX_GROUP_SIZE) - 1
        scale = np.sqrt(degrees_of_freedom / max(len(group) - 1, 1))
        blocks.append((group - group.mean(axis=0)) * scale)
        total_degrees_of_freedom += degrees_of_freedom
    deviations = np.vstack(blocks)
    return np.asarray(deviations.T @ deviations / max(total_degrees_of_freedom, 1))


def _match_surname(reference_author: str, name_words: set[str]) -> bool:
    """Return whether one of `name_words` resembles or contains a surname of `reference_author`."""
    for name in reference_author.split(", "):
        surname = split_author_name(name)[-1]
        # Another transliteration, as in "Dostoevsky".
        if get_close_matches(surname, name_words, n=1, cutoff=_MIN_SURNAME_SIMILARITY):
            return True
        # Joined to initials, as in "CBronte".
        if any(surname in word for word in name_words):
            return True
    return False
