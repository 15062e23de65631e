"""Time Delta on the second corpus against faststylometry."""

import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

from markdown_tables import COMPARISON_HEADER, format_comparison, print_table
from novel_topology.classification.batched import FeatureData, compute_novel_distances
from novel_topology.classification.frequent_words import build_word_matrix
from novel_topology.classification.params import FeatureParams
from novel_topology.io.decoding import decode_text
from novel_topology.lang.registry import get_language
from novel_topology.text.word_counts import count_words
from reference_data import get_data_directory, get_ebook_path, read_catalog
from support.workflow import WorkflowRunner
from timing import time_call

WORD_COUNT = 1000
BOOKS_PER_AUTHOR = 6
# 250 iterations of 10 folds.
FOLDS_PER_PAIR = 2500


def compute_delta(texts, train):
    word_matrix, _ = build_word_matrix(count_words(text, get_language("en")) for text in texts)
    params = FeatureParams(WORD_COUNT, "burrows")
    return compute_novel_distances(FeatureData(words=word_matrix), params, len(texts), train)


def compute_baseline_delta(tokens, train, test):
    def build_corpus(indices):
        names = [str(index) for index in indices]
        return Corpus(names, names, [tokens[index] for index in indices])

    return calculate_burrows_delta(build_corpus(train), build_corpus(test), vocab_size=WORD_COUNT)


def run_baseline_folds(tokens):
    """Compute one leave-one-out fold for each pair of authors with faststylometry."""
    indices_by_author = np.arange(len(tokens)).reshape(-1, BOOKS_PER_AUTHOR)
    for first, second in combinations(indices_by_author, 2):
        compute_baseline_delta(tokens, train=[*first[1:], *second], test=first[:1])


def time_workflow():
    with tempfile.TemporaryDirectory() as directory:
        mirror = str(get_data_directory())
        runner = WorkflowRunner(
            Path(directory), corpus="second_corpus", methods=["delta"], mirror=mirror
        )
        seconds, _ = time_call(lambda: runner.run("--cores=1", "results/delta/accuracy.tsv"))
    return seconds


def main():
    paths = map(get_ebook_path, read_catalog("second_corpus"))
    texts = [decode_text(path.read_bytes()) for path in paths]
    test = np.arange(0, len(texts), BOOKS_PER_AUTHOR)
    train = np.setdiff1d(np.arange(len(texts)), test)
    library_seconds, _ = time_call(lambda: compute_delta(texts, train), repeats=2)

    tokenizer_seconds, tokens = time_call(lambda: list(map(tokenise_remove_pronouns_en, texts)))
    split_seconds, _ = time_call(lambda: compute_baseline_delta(tokens, train, test))
    fold_seconds, _ = time_call(lambda: run_baseline_folds(tokens))
    one_split = tokenizer_seconds + split_seconds
    all_folds = tokenizer_seconds + FOLDS_PER_PAIR * fold_seconds

    workflow_seconds = time_workflow()
    library_task = f"Delta in Python, {len(texts)} texts, one split"
    workflow_task = f"Delta through Snakemake, {len(texts)} raw books to the accuracy table"
    comparisons = [
        (library_task, library_seconds, "faststylometry", one_split),
        (workflow_task, workflow_seconds, "faststylometry, one split only", one_split),
        (workflow_task, workflow_seconds, "faststylometry, 15,000 folds (6 timed)", all_folds),
    ]
    print_table(COMPARISON_HEADER, [format_comparison(*comparison) for comparison in comparisons])
