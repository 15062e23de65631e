"""Generate mention tables whose authors differ in the gaps between names and in repetition."""

import numpy as np

from novel_topology.characters.mentions import Mention, write_mentions


def generate_mentions(author_index, book_index, *, mention_count=400, name_count=14):
    """Return one book's mentions. Names follow Zipf's law, and the indices are the seeds."""
    author_rng = np.random.default_rng(author_index)
    mean_gap = 12 * 8 ** author_rng.random()
    repeat_probability = 0.1 + 0.6 * author_rng.random()

    book_rng = np.random.default_rng([author_index, book_index])
    weights = 1 / np.arange(1, name_count + 1)
    name_indices = book_rng.choice(name_count, mention_count, p=weights / weights.sum())
    starts_run = np.r_[True, book_rng.random(mention_count - 1) > repeat_probability]
    run_starts = np.flatnonzero(starts_run)
    name_indices = np.repeat(name_indices[run_starts], np.diff([*run_starts, mention_count]))
    positions = np.cumsum(1 + book_rng.geometric(1 / mean_gap, mention_count))
    return [
        Mention(int(position), f"Name{name_index:02}")
        for position, name_index in zip(positions, name_indices, strict=True)
    ]


def write_corpus(directory, book_counts, **options):
    """Write `book_counts[i]` mention tables by "Author i". `options` go to `generate_mentions`."""
    for author_index, book_count in enumerate(book_counts):
        author_directory = directory / f"Author {author_index}"
        author_directory.mkdir(parents=True, exist_ok=True)
        for book_index in range(book_count):
            mentions = generate_mentions(author_index, book_index, **options)
            write_mentions(author_directory / f"Book {author_index}-{book_index}.tsv", mentions)
    return directory
