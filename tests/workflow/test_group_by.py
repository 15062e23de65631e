"""Run a study that classifies by a column other than the author."""

import csv
import gzip
import re
from itertools import combinations

import numpy as np
import pytest
from lxml import html

from novel_topology.characters.mentions import write_mentions
from novel_topology.evaluation.intervals import compute_wilson_interval, to_percent
from support.book_files import format_csv, write_file
from support.mentions import generate_mentions
from support.workflow import QUICK_SETTINGS, WorkflowRunner

GENRES = ("=gothic", "<b>sea</b>")
# By author and book: an author in both genres, a book without a genre, and a genre of one book.
GENRE_OVERRIDES = {(0, 0): "<b>sea</b>", (1, 0): "", (2, 0): "lonely"}


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    """A finished study in which the features depend on the author, but not on the genre."""
    directory = tmp_path_factory.mktemp("genres")
    rows = [("Author", "Title", "path", "Genre")]
    for author, book_count in enumerate([2, 2, 2, 5, 2, 2, 2, 2]):
        for book in range(book_count):
            name = f"{author}-{book}"
            write_mentions(directory / f"{name}.tsv", generate_mentions(author, book))
            genre = GENRE_OVERRIDES.get((author, book), GENRES[author % 2])
            rows.append((f"Writer {author}", f"Book {name}", f"{name}.tsv", genre))
    write_mentions(directory / "authorless.tsv", generate_mentions(3, 9))
    rows.append(("", "Authorless", "authorless.tsv", "=gothic"))
    table = write_file(directory, "books.csv", format_csv(rows))
    runner = WorkflowRunner(
        directory, corpus=str(table), group_by="genre", methods=["rhythm"], **QUICK_SETTINGS
    )
    runner.run()
    return runner


def test_predictions_put_books_of_one_author_in_same_fold(runner):
    authors = {row["novel"]: row["author"] for row in runner.read_table("novels.tsv")}
    with gzip.open(runner.results / "rhythm/predictions.tsv.gz", "rt") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    unscored_ids = authors.keys() - {row["novel"] for row in rows}
    assert {"authorless", "book-1-0", "book-2-0"} <= unscored_ids
    same_author_pairs = [
        (first, second)
        for first, second in combinations(rows, 2)
        if first["iteration"] == second["iteration"]
        and authors[first["novel"]] == authors[second["novel"]]
    ]
    assert len(same_author_pairs) > 20
    assert all(first["fold"] == second["fold"] for first, second in same_author_pairs)


def test_comparison_interval_uses_authors_as_units(runner):
    (row,) = runner.read_table("comparison.tsv")
    assert (row["group_by"], row["works"], row["novels"]) == ("genre", "8", "17")
    # One genre has four authors and the other five, including one author who is in both.
    weights = np.array([1 / 8 + 1 / 10, *[1 / 8] * 3, *[1 / 10] * 4])
    low, high = compute_wilson_interval(float(row["balanced"]) / 100, weights, 0.95)
    assert float(row["balanced_low"]) == pytest.approx(to_percent(low), abs=0.02)
    assert float(row["balanced_high"]) == pytest.approx(to_percent(high), abs=0.02)


def test_attribution_of_book_without_group_excludes_its_author(runner):
    rows = runner.read_table("attribution.tsv")
    assert {row["novel"] for row in rows} == {"book-1-0"}
    assert {row["author"] for row in rows} == set(GENRES)
    assert "Book 1-1" not in rows[0]["nearest_novels"]


def test_report_refers_to_groups_instead_of_authors(runner):
    page = html.parse(runner.results / "report.html").getroot()
    sections = map(page.get_element_by_id, ("answer", "methods", "details"))
    text = " ".join(section.text_content() for section in sections)
    assert "told apart by “genre”? The groups are “<b>sea</b>” and “=gothic”." in text
    assert not re.findall(r"(?i)(?:two|all|these \d+|wrong|true|average|pairs? of) authors?", text)
    assert "its group has 1 of the 3 usable authors" in page.text_content().lower()
    assert "Writer 2" in page.get_element_by_id("novel-book-2-0").text_content()
