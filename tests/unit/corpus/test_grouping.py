import pytest

from novel_topology.corpus.loading import load_corpus
from novel_topology.errors import InputError
from support.book_files import format_csv, write_file


def write_genre_table(directory, rows):
    content = format_csv([("Author", "Title", "path", "Genre"), *rows])
    return str(write_file(directory, "books.csv", content))


def make_rows(*genres):
    """Return one book for each genre, each by a different author."""
    return [
        (f"A{index}", f"Book {index}", f"{index}.txt", genre) for index, genre in enumerate(genres)
    ]


def test_assign_groups_normalizes_case_numbers_and_missing_values(tmp_path):
    rows = make_rows("Gothic", "gothic ", "Gothic", "1850", "1850.0", "1850", "NA", "nan", "")
    corpus = load_corpus(write_genre_table(tmp_path, rows), group_by=" GENRE")
    assert [novel.group for novel in corpus.novels] == ["Gothic"] * 3 + ["1850"] * 3 + [""] * 3


def test_assign_groups_with_unknown_column_lists_available_columns(tmp_path):
    table = write_genre_table(tmp_path, make_rows("a"))
    with pytest.raises(InputError, match=r"books\.csv has no column 'period'.*path, genre"):
        load_corpus(table, group_by="period")


def test_assign_groups_with_too_few_authors_reports_author_counts(tmp_path):
    rows = [*make_rows("a", "a", "a", "b", "b"), ("A4", "More", "x.txt", "b")]
    with pytest.raises(InputError, match=r"3 usable authors each.*a \(3\), b \(2\)"):
        load_corpus(write_genre_table(tmp_path, rows), group_by="genre")


def test_assign_groups_error_includes_invalid_rows(tmp_path):
    table = write_genre_table(tmp_path, [("Z", "Z", "", "b"), *make_rows("a")])
    with pytest.raises(InputError, match=r"line 2: has neither a path"):
        load_corpus(table, group_by="genre")
