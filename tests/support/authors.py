"""Seeded books by generated authors, for tests of verdicts that need no reference data.

An author is a random perturbation of the shipped background's word distribution, with a style of
sentences and paragraphs. Each book perturbs its author's distribution again.
"""

import string
import zlib
from functools import cache

import numpy as np

import novel_topology as nt
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.text.tokenization import tokenize
from novel_topology.verification.background import load_shipped_background

# The proportion of a word's variance among books that is due to their authors.
AUTHOR_VARIANCE = 0.2
NAME_COUNT = 6
NAME_FREQUENCY = 0.02
RARE_WORD_COUNT = 2000
RARE_WORD_FREQUENCY = 0.08


def generate_text(author, title, length, *, vocabulary_size=None, author_variance=AUTHOR_VARIANCE):
    """Return a text of `length` words, with one paragraph per line.

    It depends only on the arguments. Books with different titles share no characters' names.
    """
    author_rng = _make_rng(author)
    book_rng = _make_rng(author, title)
    vocabulary, mean_roots, std_roots = _get_background_distribution(vocabulary_size)
    z_scores = np.sqrt(author_variance) * author_rng.normal(size=len(vocabulary))
    z_scores += np.sqrt(1 - author_variance) * book_rng.normal(size=len(vocabulary))
    frequencies = (mean_roots + std_roots * z_scores).clip(0) ** 2
    frequencies *= (1 - NAME_FREQUENCY - RARE_WORD_FREQUENCY) / frequencies.sum()

    names = [word.capitalize() for word in _generate_nonsense_words(NAME_COUNT, book_rng)]
    terms = [*vocabulary, *names, *_generate_nonsense_words(RARE_WORD_COUNT, book_rng)]
    name_frequencies = np.full(NAME_COUNT, NAME_FREQUENCY / NAME_COUNT)
    rare_frequencies = np.full(RARE_WORD_COUNT, RARE_WORD_FREQUENCY / RARE_WORD_COUNT)
    probabilities = np.concatenate([frequencies, name_frequencies, rare_frequencies])
    words = book_rng.choice(terms, length, p=probabilities).tolist()
    return _punctuate(words, author_rng, book_rng)


def generate_book(author, title, length=20_000):
    """Return an English `Book` with the text of `generate_text`."""
    text = generate_text(author, title, length)
    return make_book(text, title=title, author=author, language="en")


def make_book(text, **attributes):
    """Return a `Book` of an already clean `text`."""
    return nt.Book(BookMetadata(tokens=len(tokenize(text))), text, **attributes)


def splice_books(*excerpts, **attributes):
    """Return one book from excerpts `(book, start, stop)`, counted in space-separated pieces."""
    parts = [" ".join(book.text.split(" ")[start:stop]) for book, start, stop in excerpts]
    return make_book(" ".join(parts), **{"title": "Excerpt", "language": "en"} | attributes)


def generate_mixed_verdicts(first_author, second_author, title):
    """Return the `Verdicts` on a book of which the first candidate wrote the first 60%."""
    known = [generate_book(author, f"Known {index}") for author in "ABC" for index in range(2)]
    names = {"A": first_author, "B": second_author, "C": "Third"}
    first = generate_book("A", "First part", 18_000)
    second = generate_book("B", "Second part", 12_000)
    book = splice_books((first, 0, None), (second, 0, None), title=title)
    return nt.give_verdicts(known, [names[known_book.author] for known_book in known], book)


def _make_rng(*labels):
    return np.random.default_rng([zlib.crc32(label.encode()) for label in labels])


@cache
def _get_background_distribution(vocabulary_size):
    background = load_shipped_background("words")
    roots = np.sqrt(background.samples.values[:, :vocabulary_size])
    weights = background.samples.weights
    mean_roots = weights @ roots
    std_roots = np.sqrt(weights @ (roots - mean_roots) ** 2)
    return background.feature_names[:vocabulary_size], mean_roots, std_roots


def _generate_nonsense_words(count, rng):
    return ["".join(letters) for letters in rng.choice(list(string.ascii_lowercase), (count, 8))]


def _punctuate(words, author_rng, book_rng):
    """Divide `words` into sentences and paragraphs, at rates that depend on the author."""
    mean_sentence_length = author_rng.uniform(10, 30)
    paragraph_rate = author_rng.uniform(0.2, 0.5)
    speech_rate = author_rng.uniform(0.2, 0.6)
    ending_rates = author_rng.dirichlet([16, 2, 2])
    pause_rates = author_rng.dirichlet([90, 8, 2])

    pauses = book_rng.choice(["", ",", ";"], len(words), p=pause_rates).tolist()
    paragraphs = []
    sentences = []
    start = 0
    while start < len(words):
        stop = min(start + 2 + int(book_rng.gamma(2, mean_sentence_length / 2)), len(words))
        tokens = [words[index] + pauses[index] for index in range(start, stop - 1)]
        sentence = " ".join([*tokens, words[stop - 1]])
        ending = ".?!"[book_rng.multinomial(1, ending_rates).argmax()]
        sentences.append(sentence[0].upper() + sentence[1:] + ending)
        start = stop
        if book_rng.random() < paragraph_rate or start == len(words):
            paragraph = " ".join(sentences)
            is_speech = book_rng.random() < speech_rate
            paragraphs.append(f'"{paragraph}"' if is_speech else paragraph)
            sentences = []
    return "\n".join(paragraphs)
