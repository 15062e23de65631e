"""Books and measures for tests of profiles, and of their plots and pages."""

from functools import cache

import numpy as np

import novel_topology as nt
from novel_topology.corpus.metadata import BookMetadata

NAMES = ["Ann", "Bob", "Cyril", "Dora", "Edith"]
SENTENCE_COUNT = 300
MAX_SENTENCE_WORDS = 40


def make_tagged_book(text, **attributes):
    """Return a book in which every occurrence of one of `NAMES` is a mention."""
    tokens = text.replace("—", " ").split()
    book = nt.Book(BookMetadata(tokens=len(tokens)), text, **attributes)
    words = [token.strip('".,;?!') for token in tokens]
    book.mentions = [nt.Mention(index, word) for index, word in enumerate(words) if word in NAMES]
    return book


def make_random_book(seed, title="", author="", *, text=True):
    """Return a tagged book of random sentences. With `text=False` it keeps only its mentions."""
    rng = np.random.default_rng(seed)
    vocabulary = [*NAMES, *["word"] * 30, "so,", "so;", "so—so"]
    word_rows = rng.choice(vocabulary, (SENTENCE_COUNT, MAX_SENTENCE_WORDS))
    endings = rng.choice([". ", "? ", "! ", ".\n", '.\n"'], SENTENCE_COUNT)
    sentences = []
    for words, ending in zip(word_rows, endings, strict=True):
        body = " ".join(words[: rng.integers(MAX_SENTENCE_WORDS)])
        sentences.append(f"So {body} on{ending}")
    book = make_tagged_book("".join(sentences) + "End.", title=title, author=author)
    if not text:
        book.text = ""
    return book


@cache
def measure_novelists():
    """Return the measures of the built-in corpus. Tests share the table, and must not modify it."""
    return nt.measure_books(nt.read_corpus("novelists")["book"], lengths=True)
