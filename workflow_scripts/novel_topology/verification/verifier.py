"""Decide how a questioned book is compared with each candidate, and cache the known books."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from novel_topology.corpus.book import Book
from novel_topology.corpus.novel import get_author_sort_key
from novel_topology.verification.background import Background
from novel_topology.verification.background_selection import BackgroundSelector
from novel_topology.verification.candidates import (
    AuthorProfile,
    CandidateScorer,
    build_author_profile,
)
from novel_topology.verification.extraction import (
    UnsupportedComparisonError,
    extract_features,
    merge_features,
)

# Each candidate's known books, by the id of their work.
type WorksByAuthor = Mapping[str, Mapping[str, Sequence[Book]]]
type _ProfilesByBackground = dict[Background, dict[str, AuthorProfile]]


class _KnownBook(NamedTuple):
    work: str
    book: Book


class Comparisons(NamedTuple):
    """How one questioned book is compared with the candidates.

    Attributes
    ----------
    primary : list of CandidateScorer
        Each candidate is in exactly one of them, or else in `untested_reasons`.
    supporting : list of CandidateScorer
        Supporting evidence, for the candidates whose books allow it.
    untested_reasons : dict of str to str
        A sentence for each candidate who cannot be compared.
    """

    primary: list[CandidateScorer]
    supporting: list[CandidateScorer]
    untested_reasons: dict[str, str]


class AuthorshipVerifier:
    """Holds the known books, whose features are extracted once for all questioned books.

    Parameters
    ----------
    works_by_author : mapping
        Each candidate's known books, by the id of their work.
    background : Background, optional
        Replaces the shipped backgrounds in every comparison within one language.
    """

    def __init__(self, works_by_author: WorksByAuthor, background: Background | None) -> None:
        authors = sorted(works_by_author, key=get_author_sort_key)
        self._works_by_author = {author: works_by_author[author] for author in authors}
        self._selector = BackgroundSelector(background)
        self._get_language = cache(self._selector.resolve_language)
        self._get_features = _cache_with_errors(extract_features)
        self._get_profile = _cache_with_errors(self._build_profile)

    def select_comparisons(self, book: Book, held_out_works: Collection[str]) -> Comparisons:
        """Compare `book` with each candidate's known books, except those of `held_out_works`."""
        primary: _ProfilesByBackground = defaultdict(dict)
        supporting: _ProfilesByBackground = defaultdict(dict)
        untested_reasons = {}
        for author in self._works_by_author:
            try:
                background, known_books = self._select_known_books(book, author, held_out_works)
            except UnsupportedComparisonError as error:
                untested_reasons[author] = str(error)
                continue
            primary[background][author] = self._get_profile(background, known_books)
            for supporting_background in self._selector.select_supporting(background):
                with suppress(UnsupportedComparisonError):
                    self._get_features(supporting_background, book)
                    profile = self._get_profile(supporting_background, known_books)
                    supporting[supporting_background][author] = profile
        return Comparisons(
            self._build_scorers(book, primary),
            self._build_scorers(book, supporting),
            untested_reasons,
        )

    def _select_known_books(
        self, book: Book, author: str, held_out_works: Collection[str]
    ) -> tuple[Background, tuple[_KnownBook, ...]]:
        """Return a primary background, and the author's books in the one language that is used.

        The language of `book` is tried first. If none can be used, the first error is raised.
        """
        books_by_language = defaultdict(list)
        for work, known_books in self._works_by_author[author].items():
            if work not in held_out_works:
                for known in known_books:
                    books_by_language[self._get_language(known)].append(_KnownBook(work, known))
        if not books_by_language:
            raise UnsupportedComparisonError(
                f"All that is known of {author} is of this same work, and would match by its "
                "story. Add another work."
            )
        book_language = self._get_language(book)
        errors = []
        for language in sorted(books_by_language, key=lambda code: (code != book_language, code)):
            selected_books = tuple(books_by_language[language])
            try:
                background = self._selector.select_primary(book_language, language)
                self._get_features(background, book)
                self._get_profile(background, selected_books)
            except UnsupportedComparisonError as error:
                errors.append(error)
            else:
                return background, selected_books
        raise errors[0]

    def _build_profile(
        self, background: Background, known_books: tuple[_KnownBook, ...]
    ) -> AuthorProfile:
        """Skip unusable books, and merge the volumes of each work so that it counts once."""
        features_by_work = defaultdict(list)
        errors = []
        for work, book in known_books:
            try:
                features = self._get_features(background, book)
            except UnsupportedComparisonError as error:
                errors.append(error)
            else:
                features_by_work[work].append(features)
        if not features_by_work:
            raise errors[0]
        works = [merge_features(volumes) for volumes in features_by_work.values()]
        return build_author_profile(background, works)

    def _build_scorers(
        self, book: Book, profiles_by_background: _ProfilesByBackground
    ) -> list[CandidateScorer]:
        return [
            CandidateScorer(background, profiles, self._get_features(background, book))
            for background, profiles in profiles_by_background.items()
        ]


def _cache_with_errors[Key: Hashable, Result](
    function: Callable[[Background, Key], Result],
) -> Callable[[Background, Key], Result]:
    """Like `functools.cache`, but an `UnsupportedComparisonError` is cached too.

    Otherwise an unusable book would be extracted again for every candidate.
    """
    results: dict[tuple[Background, Key], Result] = {}
    error_messages: dict[tuple[Background, Key], str] = {}

    def call_cached(background: Background, key: Key) -> Result:
        arguments = (background, key)
        if arguments in error_messages:
            raise UnsupportedComparisonError(error_messages[arguments])
        if arguments not in results:
            try:
                results[arguments] = function(background, key)
            except UnsupportedComparisonError as error:
                error_messages[arguments] = str(error)
                raise
        return results[arguments]

    return call_cached
