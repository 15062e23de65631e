"""Record the passages that cleaning removes from a book."""

from typing import NamedTuple

from novel_topology.text.tokenization import tokenize

_EXCERPT_END_WORDS = 10
_MAX_EXCERPT_WORD_LENGTH = 30


class Cut(NamedTuple):
    """The summary of one category of removed text. The fields are the columns of cuts.tsv.

    Attributes
    ----------
    kind : str
        The category, such as "preface".
    words : int
        The number of words in all passages of the category.
    excerpt : str
        The first and last words of the longest passage, or of the earliest in a tie.
    """

    kind: str
    words: int
    excerpt: str


class RemovalLog:
    """The removed passages of one book, by category."""

    def __init__(self) -> None:
        self._passages_by_category: dict[str, list[str]] = {}

    def add_passage(self, category: str, passage: str) -> None:
        """Record that `passage`, which may be empty, was removed."""
        self._passages_by_category.setdefault(category, []).append(passage)

    def summarize_cuts(self) -> list[Cut]:
        """Return a `Cut` for each category that has any words, in order of first addition."""
        cuts = []
        for category, passages in self._passages_by_category.items():
            word_count = len(tokenize(" ".join(passages)))
            if word_count:
                cuts.append(Cut(category, word_count, _format_excerpt(max(passages, key=len))))
        return cuts


def _format_excerpt(passage: str) -> str:
    """Return the first and last words of `passage` on one line."""
    words = passage.split()
    if len(words) > 2 * _EXCERPT_END_WORDS:
        words[_EXCERPT_END_WORDS:-_EXCERPT_END_WORDS] = ["[...]"]
    return " ".join(word[:_MAX_EXCERPT_WORD_LENGTH] for word in words)
