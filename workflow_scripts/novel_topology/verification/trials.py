"""Calibration trials, in which a background's authors serve as candidates and as impostors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from novel_topology.types import Floats, Ints
from novel_topology.verification.calibration import (
    Calibration,
    Trials,
    compute_candidate_covariates,
    fit_calibration,
)
from novel_topology.verification.scaling import Samples, Scaler
from novel_topology.verification.scoring import ImpostorCohort, compute_author_direction

# The excerpt size of a text that is a whole book.
WHOLE_BOOK = 0
CANDIDATES_PER_ROUND = 5
IMPOSTORS_PER_ROUND = 8
_ROUND_COUNT = 150
_MAX_KNOWN_WORKS = 4

# Fits a scaler to the given rows of `TextPool.whole_books`.
type ScalerFactory = Callable[[Ints], Scaler]


class PoolText(NamedTuple):
    """One text of a `TextPool`. The author, work and language are integer labels."""

    values: Floats
    length: int
    author: int
    work: int
    excerpt_size: int
    language: int = 0


@dataclass(frozen=True)
class TextPool:
    """The whole books and excerpts that trials draw from. Each array has one entry per text."""

    samples: Samples
    works: Ints
    # The nominal length of an excerpt in words, or `WHOLE_BOOK`.
    excerpt_sizes: Ints
    languages: Ints

    @classmethod
    def from_texts(cls, texts: Sequence[PoolText]) -> Self:
        """Stack the fields of `texts`."""
        samples = Samples(
            values=np.array([text.values for text in texts]),
            lengths=np.array([text.length for text in texts]),
            authors=np.array([text.author for text in texts]),
        )
        return cls(
            samples,
            works=np.array([text.work for text in texts]),
            excerpt_sizes=np.array([text.excerpt_size for text in texts]),
            languages=np.array([text.language for text in texts]),
        )

    @cached_property
    def whole_books(self) -> Samples:
        """The samples that are not excerpts."""
        return self.samples[np.flatnonzero(self.excerpt_sizes == WHOLE_BOOK)]

    def shuffle_works(self, author: int, language: int, rng: np.random.Generator) -> Ints:
        """Return an author's works in a language, in random order."""
        is_selected = (self.samples.authors == author) & (self.languages == language)
        return rng.permutation(np.unique(self.works[is_selected]))

    def draw_text(self, work: int, language: int, size: int, rng: np.random.Generator) -> int:
        """Return the row of a random excerpt of `size`, or of the whole book if it is shorter."""
        is_selected = (self.works == work) & (self.languages == language)
        rows = np.flatnonzero(is_selected & (self.excerpt_sizes == size))
        if not len(rows):
            rows = np.flatnonzero(is_selected & (self.excerpt_sizes == WHOLE_BOOK))
        return int(rng.choice(rows))


class _Assignment(NamedTuple):
    """The role of each author and work in one round."""

    questioned_language: int
    known_language: int
    # One work of each candidate, and then of each impostor.
    questioned_works: dict[int, int]
    # The other works of each candidate.
    known_works: dict[int, Ints]


def calibrate_on_pool(
    pool: TextPool, fit_scaler: ScalerFactory, damping: float, rng: np.random.Generator
) -> Calibration:
    """Run random trials among the authors of `pool`, and fit a calibration to their scores."""
    batches: list[Trials] = []
    for _ in range(_ROUND_COUNT):
        batches.extend(_run_round(pool, fit_scaler, damping, rng))
    trials = Trials(
        scores=np.concatenate([batch.scores for batch in batches]),
        lengths=np.concatenate([batch.lengths for batch in batches]),
        candidate_covariates=np.concatenate([batch.candidate_covariates for batch in batches]),
        is_match=np.concatenate([batch.is_match for batch in batches]),
    )
    median_length = int(np.median(pool.whole_books.lengths))
    sizes = [size for size in np.unique(pool.excerpt_sizes) if 0 < 2 * size < median_length]
    return fit_calibration(trials, np.array([*sizes, median_length]))


def _assign_roles(pool: TextPool, rng: np.random.Generator) -> _Assignment:
    """In a pool of two languages, the questioned works are in one and the known in the other."""
    languages = rng.permutation(np.unique(pool.languages)).tolist()
    questioned_language = languages[0]
    known_language = languages[-1]

    questioned_works = {}
    for author in rng.permutation(np.unique(pool.samples.authors)).tolist():
        works = pool.shuffle_works(author, questioned_language, rng)
        if len(works):
            questioned_works[author] = int(works[0])
    known_works = {
        author: np.setdiff1d(pool.shuffle_works(author, known_language, rng), work)
        for author, work in questioned_works.items()
    }

    eligible_authors = [author for author, works in known_works.items() if len(works)]
    candidates = eligible_authors[:CANDIDATES_PER_ROUND]
    shuffled_authors = rng.permutation(list(questioned_works)).tolist()
    other_authors = [author for author in shuffled_authors if author not in candidates]
    impostors = other_authors[:IMPOSTORS_PER_ROUND]
    return _Assignment(
        questioned_language,
        known_language,
        questioned_works={author: questioned_works[author] for author in candidates + impostors},
        known_works={author: known_works[author] for author in candidates},
    )


def _run_round(
    pool: TextPool, fit_scaler: ScalerFactory, damping: float, rng: np.random.Generator
) -> Iterator[Trials]:
    """Yield the trials of one random assignment. Nothing is fitted to candidates or impostors."""
    assignment = _assign_roles(pool, rng)
    is_held_out = np.isin(pool.whole_books.authors, list(assignment.questioned_works))
    cohort_rows = np.flatnonzero(~is_held_out)
    cohort_books = pool.whole_books[cohort_rows]
    scaler = fit_scaler(cohort_rows)
    cohort_z_scores = scaler.transform(cohort_books.values, cohort_books.lengths)
    cohort = ImpostorCohort(cohort_z_scores, cohort_books.authors, damping)

    sizes: list[int] = np.unique(pool.excerpt_sizes).tolist()
    questioned_rows = [
        pool.draw_text(work, assignment.questioned_language, size, rng)
        for work in assignment.questioned_works.values()
        for size in sizes
    ]
    questioned = pool.samples[np.array(questioned_rows)]
    embeddings = cohort.embed(scaler.transform(questioned.values, questioned.lengths))

    for author, works in assignment.known_works.items():
        for size in (WHOLE_BOOK, WHOLE_BOOK, int(rng.choice(sizes))):
            shuffled_works = rng.permutation(works)
            work_count = rng.integers(1, _MAX_KNOWN_WORKS + 1)
            known_rows = [
                pool.draw_text(work, assignment.known_language, size, rng)
                for work in shuffled_works[:work_count]
            ]
            known = pool.samples[np.array(known_rows)]
            known_z_scores = scaler.transform(known.values, known.lengths)
            direction = compute_author_direction(known_z_scores, known.lengths)
            scores = cohort.compute_scores(embeddings, cohort.embed(direction[None]))[:, 0]
            covariates = np.tile(compute_candidate_covariates(known.lengths), (len(scores), 1))
            is_match = (questioned.authors == author).astype(int)
            yield Trials(scores, questioned.lengths, covariates, is_match)
