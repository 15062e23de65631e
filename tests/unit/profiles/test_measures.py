import pytest

import novel_topology as nt
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.profiles.measures import BOOK_COLUMNS, LENGTH_COLUMNS, MEASURES, measure_books
from support.profiles import make_random_book, make_tagged_book

# It has 23 words and 6 sentences. Ann is at 0, 15 and 18, and Bob at 8 and 14.
TEXT = """Ann came in, and sat; it was late. Bob slept.
"Who is there?" asked Bob. "Ann!"
"Yes," said Ann—at last.
Night fell.
"""
NAME_MEASURES = {"names", "lead", "repeats", "pairs", "silences", "return"}


def test_measure_books_matches_manual_counts():
    measures = measure_books([make_tagged_book(TEXT * 4)], fewest=2).iloc[0]
    expected = {
        "names": 5000 / 23,
        "lead": 60,
        "repeats": 100 * 11 / 19,
        "pairs": 50,
        "silences": 0,
        "return": 6,
        "openings": 80,
        "sentence": 23 / 6,
        "short_sentences": 100 * 5 / 6,
        "long_sentences": 0,
        "clause": 23 / 11,
        "paragraph": 23 / 4,
        "speech": 50,
        "questions": 100 / 6,
        "exclamations": 100 / 6,
        "semicolons": 1000 / 23,
        "dashes": 1000 / 23,
    }
    assert measures.drop(BOOK_COLUMNS).to_dict() == pytest.approx(expected)


def test_measure_books_with_missing_inputs_returns_nan():
    complete = make_random_book(0)
    without_text = make_random_book(0, text=False)
    with_two_names = make_tagged_book(TEXT * 4)
    without_paragraphs = make_tagged_book(complete.text.replace("\n", " "))
    books = [complete, without_text, with_two_names, without_paragraphs]
    table = measure_books(books, lengths=True)[list(MEASURES)]
    missing_measures = [set(row.index[row.isna()]) for _, row in table.iterrows()]
    assert missing_measures == [
        set(),
        set(MEASURES) - NAME_MEASURES,
        {*NAME_MEASURES, "openings"},
        {"paragraph", "speech"},
    ]


def test_length_distributions_sum_to_100_percent():
    row = measure_books([make_random_book(0)], lengths=True).iloc[0]
    totals = [row[columns].sum() for columns in LENGTH_COLUMNS.values()]
    assert totals == pytest.approx([100] * 5)


def test_measure_books_without_names_does_not_tag():
    book = nt.Book(BookMetadata(tokens=23), TEXT)
    assert measure_books([book], names=False)["repeats"].isna().all()
    assert "mentions" not in vars(book)


def test_measure_books_of_path_raises_type_error():
    with pytest.raises(TypeError, match="Book"):
        measure_books(["emma.txt"])
