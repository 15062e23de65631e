"""Score verdicts on authors who are in neither the background nor its calibration.

The published results depend on the order in which the experiments draw from one generator.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

import novel_topology as nt
from markdown_tables import print_table
from novel_topology.corpus.builtin import RESOURCES, load_ebook_catalog
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.io.tables import read_records
from novel_topology.text.tokenization import tokenize
from reference_data import get_data_directory

DRAW_COUNT = 20
CANDIDATE_COUNT = 5
KNOWN_BOOK_COUNT = 2
IMPOSTOR_COUNT = 10
# In words. None is the whole book.
EXCERPT_LENGTHS = (None, 20_000, 5000, 2000, 1000)
SINGLE_CANDIDATE_REPEATS = 3
SINGLE_CANDIDATE_IMPOSTOR_COUNT = 3
BILINGUAL_REPEATS = 5
TURN_LENGTH = 10_000


class Segment(NamedTuple):
    """One author's contiguous words in a spliced book."""

    author: str
    words: list[str]


def read_evaluation_books():
    """Read the books of cadence's reference whose authors are not in the background."""
    background_authors = {row["author"] for row in read_records(RESOURCES / "background.tsv")}
    books = []
    for row in read_records(RESOURCES / "reference.tsv"):
        if row["author"] in background_authors:
            continue
        entry = load_ebook_catalog().get(row["ebook"], {})
        path = get_data_directory() / (row["in_mirror"] or f"gutenberg/{row['ebook']}.txt")
        book = nt.read_book(path, start=entry.get("start", ""), end=entry.get("end", ""))
        book.author = row["author"]
        book.title = row["title"]
        book.language = row["language"] or entry["language"]
        book.work = entry.get("work") or book.title
        books.append(book)
    return books


def group_by_author(books, language):
    """Return the books in `language`, by author."""
    books_by_author = defaultdict(list)
    for book in books:
        if book.language == language:
            books_by_author[book.author].append(book)
    return books_by_author


def shuffle_items(items, rng):
    """Return the items as a new list in random order."""
    items = list(items)
    return [items[index] for index in rng.permutation(len(items))]


def make_book(words, author=""):
    text = " ".join(words)
    return nt.Book(BookMetadata(tokens=len(tokenize(text))), text, author=author, language="en")


def sample_excerpt(book, length, rng):
    """Return `length` contiguous words of `book`, or all of it if `length` is None or too large."""
    if length is None:
        return book
    words = book.text.split()
    if len(words) <= length:
        return book
    start = rng.integers(len(words) - length)
    return make_book(words[start : start + length], book.author)


def score_verdicts(known, unknown, condition):
    """Return the verdicts, with the columns `condition`, `has_candidate` and `is_correct`."""
    candidates = [book.author for book in known]
    table = nt.give_verdicts(known, candidates, unknown).verdicts
    true_authors = pd.Series([book.author for book in unknown], index=table.index)
    has_candidate = true_authors.isin(candidates)
    is_true_match = (table["verdict"] == "attributed") & (table["author"] == true_authors)
    is_true_rejection = (table["verdict"] == "none") & ~has_candidate
    is_correct = is_true_match | is_true_rejection
    return table.assign(condition=condition, has_candidate=has_candidate, is_correct=is_correct)


def draw_problems(books_by_author, rng, candidate_count, known_book_count):
    """Yield the known and the unknown books of `DRAW_COUNT` random verification problems.

    The unknown books are one further book by each candidate, followed by one by each impostor.
    """
    for _ in range(DRAW_COUNT):
        authors = shuffle_items(books_by_author, rng)
        books = {author: shuffle_items(books_by_author[author], rng) for author in authors}
        eligible = [author for author in authors if len(books[author]) > KNOWN_BOOK_COUNT]
        candidates = eligible[:candidate_count]
        others = [author for author in shuffle_items(authors, rng) if author not in candidates]
        impostors = others[:IMPOSTOR_COUNT]
        known = [book for author in candidates for book in books[author][1 : 1 + known_book_count]]
        unknown = [books[author][0] for author in candidates + impostors]
        yield known, unknown


def score_within_english(books_by_author, rng):
    """Yield tables of scored verdicts, for each text length and then for a single candidate."""
    for known, unknown in draw_problems(books_by_author, rng, CANDIDATE_COUNT, KNOWN_BOOK_COUNT):
        for length in EXCERPT_LENGTHS:
            excerpts = [sample_excerpt(book, length, rng) for book in unknown]
            length_label = f"{length:,} words" if length else "whole books"
            yield score_verdicts(known, excerpts, f"5 with 2 books each, {length_label}")
    for _ in range(SINGLE_CANDIDATE_REPEATS):
        problems = draw_problems(books_by_author, rng, candidate_count=1, known_book_count=1)
        for known, unknown in problems:
            subset = unknown[: 1 + SINGLE_CANDIDATE_IMPOSTOR_COUNT]
            yield score_verdicts(known, subset, "1 with 1 book, whole books")


def sample_known_books(books_by_author, candidates, excluded_work, rng):
    """Return `KNOWN_BOOK_COUNT` random books by each candidate, none of them `excluded_work`."""
    known = []
    for author in candidates:
        books = shuffle_items(books_by_author[author], rng)
        known += [book for book in books if book.work != excluded_work][:KNOWN_BOOK_COUNT]
    return known


def score_across_languages(english, french, rng):
    """Yield tables of scored verdicts. A translation of the unknown book is never a known book.

    Only two of the authors have books in both languages.
    """
    english_only_authors = [
        author
        for author, books in english.items()
        if len(books) > KNOWN_BOOK_COUNT and author not in french
    ]
    french_books = [book for books in french.values() for book in books]
    for book in french_books * BILINGUAL_REPEATS:
        for author in french:
            others = shuffle_items(english_only_authors, rng)[: CANDIDATE_COUNT - 1]
            known = sample_known_books(english, [author, *others], book.work, rng)
            yield score_verdicts(known, [book], "French book, 5 with 2 English books each")
    for author, books in english.items():
        repeats = BILINGUAL_REPEATS if author in french else 1
        for book in books * repeats:
            known = sample_known_books(french, list(french), book.work, rng)
            yield score_verdicts(known, [book], "English book, 2 with 2 French books each")


def splice_halves(first, second):
    """Return the segments of the first half of `first` and the second half of `second`."""
    first_words = first.text.split()
    second_words = second.text.split()
    return [
        Segment(first.author, first_words[: len(first_words) // 2]),
        Segment(second.author, second_words[len(second_words) // 2 :]),
    ]


def splice_turns(first, second):
    """Return four segments of `TURN_LENGTH` words, which alternate between the two books."""
    return [
        Segment(book.author, book.text.split()[start : start + TURN_LENGTH])
        for start in (0, TURN_LENGTH)
        for book in (first, second)
    ]


def score_splice(known, segments):
    """Return whether the verdict is `mixed`, and the proportions of right and wrong passages."""
    book = make_book(word for segment in segments for word in segment.words)
    result = nt.give_verdicts(known, [known_book.author for known_book in known], book)
    segment_ends = np.cumsum([make_book(segment.words).length for segment in segments])
    segment_authors = np.array([segment.author for segment in segments])
    midpoints = (result.passages["start"] + result.passages["end"]) / 2
    true_authors = segment_authors[np.searchsorted(segment_ends, midpoints)]
    predicted_authors = result.passages["author"]
    is_correct = predicted_authors == true_authors
    is_incorrect = ~is_correct & (predicted_authors != "")
    return [result.verdicts["verdict"][0] == "mixed", is_correct.mean(), is_incorrect.mean()]


def format_percentage(values):
    """Return the mean of `values` as a percentage."""
    return f"{100 * np.mean(values):.1f}"


def print_splice_scores(books_by_author, rng):
    halves = []
    turns = []
    for known, unknown in draw_problems(books_by_author, rng, CANDIDATE_COUNT, KNOWN_BOOK_COUNT):
        halves.append(score_splice(known, splice_halves(unknown[0], unknown[1])))
        halves.append(score_splice(known, splice_halves(unknown[2], unknown[3])))
        turns.append(score_splice(known, splice_turns(unknown[4], unknown[0])))
    scores_by_splice = {"Two halves": halves, f"Turns of {TURN_LENGTH:,} words": turns}
    rows = [
        [splice, len(scores), *map(format_percentage, np.transpose(scores))]
        for splice, scores in scores_by_splice.items()
    ]
    print_table(["Splice", "Books", "`mixed`", "Passages correct", "Passages incorrect"], rows)


def print_error_rates(table):
    rows = []
    for condition, verdicts in table.groupby("condition", sort=False):
        targets = verdicts[verdicts["has_candidate"]]
        impostors = verdicts[~verdicts["has_candidate"]]
        rows.append(
            [
                condition,
                f"{len(targets)}, {len(impostors)}",
                format_percentage(targets["is_correct"]),
                format_percentage(~targets["is_correct"] & (targets["verdict"] != "undecided")),
                format_percentage(impostors["verdict"].isin(["attributed", "mixed"])),
                format_percentage(impostors["is_correct"]),
                format_percentage(verdicts["verdict"] == "mixed"),
            ]
        )
    header = [
        "Candidates and text",
        "Candidates' books, impostors' books",
        "Correct author",
        "Incorrect verdict",
        "Impostors accepted",
        "Impostors `none`",
        "`mixed`",
    ]
    print_table(header, rows)


def print_calibration(table):
    decided = table[table["verdict"].isin(["attributed", "none"])]
    bins = pd.cut(decided["probability"], [0.7, 0.9, 1], right=False, labels=["70 to 90", "90 up"])
    rows = []
    for keys, verdicts in decided.groupby(["basis", "verdict", bins], observed=True):
        mean_probability = format_percentage(verdicts["probability"])
        accuracy = format_percentage(verdicts["is_correct"])
        rows.append([*keys, len(verdicts), mean_probability, accuracy])
    header = ["Basis", "Verdict", "Probability", "Verdicts", "Mean probability", "Correct"]
    print_table(header, rows)


def main():
    books = read_evaluation_books()
    english = group_by_author(books, "en")
    french = group_by_author(books, "fr")
    print(f"{len(books)} books by {len(english)} authors\n")
    rng = np.random.default_rng(0)
    tables = [*score_within_english(english, rng), *score_across_languages(english, french, rng)]
    table = pd.concat(tables, ignore_index=True)
    print_error_rates(table)
    print_calibration(table)
    print_splice_scores(english, rng)
