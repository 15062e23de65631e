"""Labels, features and corpora for the tests of classifiers and their cross-validation."""

from collections import Counter
from functools import cache

import novel_topology as nt
from novel_topology.classification.labels import build_author_labels
from novel_topology.corpus.manifest import ManifestEntry

QUICK_FOLDS = nt.BalancedFolds(iterations=2, folds=4)


@cache
def load_novelists():
    """Return the 74 shipped books. They are shared between tests, which must not modify them."""
    return nt.read_corpus("novelists")


def load_three_novelists():
    """Return the 22 shipped books by Austen, Dostoyevsky and Twain."""
    corpus = load_novelists()
    return corpus[corpus["author"].str.contains("Austen|Twain|Dostoy")]


def make_labels(*novel_counts):
    """Return the labels of a corpus with `novel_counts[i]` separate works by author i."""
    authors = [f"A{index}" for index, count in enumerate(novel_counts) for _ in range(count)]
    return build_author_labels(authors)


def make_word_counts(rng, novel_count):
    """Return small counts of few words, so that ranks tie and differ between folds."""
    return [
        Counter(f"w{word:03}" for word in rng.zipf(1.3, rng.integers(50, 600)) % 200)
        for _ in range(novel_count)
    ]


def make_bilingual_entries():
    """Return 3 authors with 4 works each in English and French, and one with 3 in English only."""
    keys = [(author, work, code) for author in "ABC" for work in range(4) for code in ("en", "fr")]
    keys += [("D", work, "en") for work in range(3)]
    return [
        ManifestEntry(f"{author}{work}{code}", author, "", language=code, work=f"{author}{work}")
        for author, work, code in keys
    ]


def iter_folds(fold_groups):
    """Yield the train, test, iteration and fold of each individual fold."""
    for group in fold_groups:
        yield from zip(*group, strict=True)
