"""The transformer from books to their casts."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from novel_topology.characters.cast import Cast, find_cast_problem, get_min_mentions
from novel_topology.corpus.book import Book, find_cast
from novel_topology.errors import InputError
from novel_topology.estimators.base import ObjectTransformer, check_item_types
from novel_topology.settings import Characters


class Casts(ObjectTransformer, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Transform books to their casts, with `find_cast`. It is stateless.

    Parameters
    ----------
    top : int, default=10
        The number of characters in a cast.
    fewest : int, default=5
        The number of names that a book needs. A value above `top` counts as `top`.
    bare_names : bool, default=False
        Whether the cast consists of names without titles, as in the paper, and not of characters.
    ascii_case : bool, default=False
        Whether to fold the case of ASCII letters only, which reproduces an error of the 2018 code.
    """

    def __init__(
        self,
        top: int = Characters.top,
        *,
        fewest: int = Characters.fewest,
        bare_names: bool = False,
        ascii_case: bool = False,
    ) -> None:
        self.top = top
        self.fewest = fewest
        self.bare_names = bare_names
        self.ascii_case = ascii_case

    def transform(self, X: Iterable[Book]) -> list[Cast]:
        """Return each book's cast. A book without a usable cast raises InputError."""
        casts = [self._find_usable_cast(book) for book in check_item_types(Book, X)]
        return self._wrap_output(casts, X)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Return one name for each rank in the cast."""
        return np.array([f"character_{rank}" for rank in range(1, self.top + 1)], dtype=object)

    def _find_usable_cast(self, book: Book) -> Cast:
        cast = find_cast(book, self.top, bare_names=self.bare_names, ascii_case=self.ascii_case)
        # A complete cast with enough mentions always passes the slower check below.
        if len(cast) == self.top and len(cast[-1].positions) >= get_min_mentions(book.length):
            return cast
        min_names = min(self.fewest, self.top)
        if problem := find_cast_problem(book.mentions, book.length, book.corrections, min_names):
            raise InputError(f"{book.title}: {problem}")
        return cast
