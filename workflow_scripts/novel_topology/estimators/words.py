"""The transformer from books to the relative frequencies of their most frequent words."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from novel_topology.classification.frequent_words import MostFrequentWordSelector, build_word_matrix
from novel_topology.corpus.book import Book
from novel_topology.errors import InputError
from novel_topology.estimators.base import SequenceTransformer, check_item_types
from novel_topology.settings import Delta, Hybrid
from novel_topology.types import Floats


def check_single_language(books: Iterable[Book], language: str = "") -> str:
    """Return the language that `books` and `language` share, or raise InputError.

    An unknown language, which is "", is compatible with every other.
    """
    languages = sorted({language, *(book.language for book in books)} - {""})
    if len(languages) > 1:
        raise InputError(
            f"The books are in several languages ({', '.join(languages)}), so their word "
            "frequencies are not comparable. Use the method cadence, or correct `Book.language`."
        )
    return languages[0] if languages else ""


class FrequentWords(SequenceTransformer):
    """Transform books to the relative frequencies of the most frequent training words.

    Books in several languages raise InputError.

    Parameters
    ----------
    words : int, default=1000
        The number of words, from 1 to 5,000. Ties are broken alphabetically.

    Attributes
    ----------
    words_ : list of str
        The selected words, in alphabetical order.
    language_ : str
        The language of the training books, or "" if it is unknown.
    """

    def __init__(self, words: int = Delta.words) -> None:
        self.words = words

    def get_word_count(self) -> int:
        """Validate and return the parameter `words`."""
        # Of the two settings with a number of words, this one has the wider range.
        return Hybrid(words=self.words).words

    def fit(self, X: Iterable[Book], y: object = None) -> Self:
        """Select the words with the highest total counts in the books `X`."""
        word_count = self.get_word_count()
        books = check_item_types(Book, X)
        self.language_ = check_single_language(books)
        matrix, vocabulary = build_word_matrix(book.words for book in books)
        train = np.arange(len(books))[None]
        selector = MostFrequentWordSelector(matrix, [train], word_count)
        is_selected = selector.select_words(train)[0]
        self.words_ = [vocabulary[column] for column in selector.columns[is_selected]]
        return self

    def transform(self, X: Iterable[Book]) -> Floats:
        """Return each word's count over the book's total, of shape (n_novels, n_words)."""
        check_is_fitted(self)
        books = check_item_types(Book, X)
        check_single_language(books, self.language_)
        counts = np.array([[book.words.get(word, 0) for word in self.words_] for book in books])
        totals = np.array([max(sum(book.words.values()), 1) for book in books])
        return np.asarray(counts / totals[:, None])

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Return the selected words."""
        check_is_fitted(self)
        return np.array(self.words_, dtype=object)
