"""Rule `word_matrix`: the word counts of a corpus as one sparse matrix."""

from pathlib import Path

from novel_topology.classification.frequent_words import build_word_matrix, save_word_matrix
from novel_topology.progress import track_progress
from novel_topology.text.word_counts import read_word_counts


def main(*, word_counts: list[Path], matrix: Path) -> None:
    counts, _ = build_word_matrix(map(read_word_counts, track_progress(word_counts, "Novels")))
    save_word_matrix(matrix, counts)
