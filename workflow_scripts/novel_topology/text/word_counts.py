"""Count words, for the methods that use the most frequent ones."""

from collections.abc import Mapping
from pathlib import Path

from novel_topology.io.tables import write_table
from novel_topology.lang.language import Language
from novel_topology.text.categorical import encode_text


def count_words(text: str, language: Language) -> dict[str, int]:
    """Return the frequency of each case-folded word that starts with a letter."""
    counts = encode_text(text).words.map_categories(language.fold_case).count_items()
    return {word: count for word, count in counts.items() if word[0].isalpha()}


def write_word_counts(path: str | Path, counts: Mapping[str, int]) -> None:
    """Write a TSV file in order of descending count, with ties in alphabetical order."""
    write_table(path, ["word", "count"], sorted(counts.items(), key=lambda row: (-row[1], row[0])))


def read_word_counts(path: str | Path) -> dict[str, int]:
    """Read a file that `write_word_counts` wrote."""
    # No word contains a space or needs quoting, so the slower TSV reader is unnecessary.
    cells = Path(path).read_text(encoding="utf-8").split()
    return dict(zip(cells[2::2], map(int, cells[3::2]), strict=True))
