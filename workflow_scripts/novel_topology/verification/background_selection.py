"""Select the backgrounds for comparing a book with known books, by their languages."""

from novel_topology.corpus.book import Book
from novel_topology.errors import InputError
from novel_topology.verification.background import Background, load_shipped_background
from novel_topology.verification.extraction import (
    UnsupportedComparisonError,
    compute_relative_frequencies,
    get_term_counts,
)
from novel_topology.verification.feature_sets import TermFrequencies, iter_shipped_backgrounds

UNKNOWN_LANGUAGE = "unknown"
# Below this fraction of a background's `min_coverage`, a text is not in its language.
_FOREIGN_COVERAGE_RATIO = 0.8


class BackgroundSelector:
    """Selects among the shipped backgrounds, which are read only when they are needed.

    Parameters
    ----------
    custom_background : Background, optional
        Replaces the shipped backgrounds in every comparison within one language.
    """

    def __init__(self, custom_background: Background | None = None) -> None:
        self._custom_background = custom_background

    def resolve_language(self, book: Book) -> str:
        """Return the language of `book`, or if it has none, that of the default background.

        The default is the custom background, or else the first shipped one. Its language is not
        assumed for a text that is clearly outside its vocabulary, which is `UNKNOWN_LANGUAGE`.
        """
        if book.language:
            return book.language
        first_shipped = next(iter_shipped_backgrounds())
        default = self._custom_background or load_shipped_background(first_shipped.name)
        return UNKNOWN_LANGUAGE if _is_outside_vocabulary(default, book) else default.languages[0]

    def select_primary(self, book_language: str, known_language: str) -> Background:
        """Return the background that decides, or raise `UnsupportedComparisonError`."""
        languages = {book_language, known_language}
        is_same_language = len(languages) == 1
        if is_same_language and self._custom_background:
            if book_language in self._custom_background.languages:
                return self._custom_background
        else:
            for shipped in iter_shipped_backgrounds():
                if shipped.languages == languages and not shipped.feature_set.supporting:
                    return load_shipped_background(shipped.name)
        if is_same_language:
            raise UnsupportedComparisonError(
                f"There is no background of other authors in its language ({book_language})."
            )
        raise UnsupportedComparisonError(
            f"Its language ({book_language}) is not that of the known books ({known_language}), "
            "and there is no background for comparing these two."
        )

    def select_supporting(self, primary: Background) -> list[Background]:
        """Return the backgrounds that add evidence to `primary`.

        A custom background has none, since the shipped ones may not fit its period or genre.
        """
        if primary is self._custom_background:
            return []
        return [
            load_shipped_background(shipped.name)
            for shipped in iter_shipped_backgrounds()
            if shipped.feature_set.supporting and shipped.languages == set(primary.languages)
        ]


def _is_outside_vocabulary(background: Background, book: Book) -> bool:
    source = background.feature_set.source
    if not isinstance(source, TermFrequencies):
        return False
    try:
        counts = get_term_counts(source, book)
    except InputError:  # The book came as names alone, which `extract_features` reports.
        return False
    coverage = compute_relative_frequencies(counts, background.feature_names).sum()
    return bool(coverage < background.min_coverage * _FOREIGN_COVERAGE_RATIO)
