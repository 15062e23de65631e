"""The arguments of the library's functions that read books and find casts."""

import pytest

import novel_topology as nt
from support.cross_validation import load_novelists
from support.mentions import write_corpus


def test_read_corpus_keeps_extra_columns_and_applies_corrections(tmp_path):
    write_corpus(tmp_path, [2])
    table, corrections = tmp_path / "corpus.csv", tmp_path / "corrections.csv"
    table.write_text(
        "author,title,path,genre,work\n"
        "A,1984,Author 0/Book 0-0.tsv,satire,w\n"
        ",NA,Author 0/Book 0-1.tsv,,w"
    )
    corrections.write_text("novel,name,merge_into\n1984,Name00,\n")
    corpus = nt.read_corpus(table, corrections=corrections)
    assert corpus[["author", "title", "genre", "work"]].to_numpy().tolist() == [
        ["A", "1984", "satire", "1984"],
        ["", "NA", "", "1984"],
    ]
    assert ["Name00" in nt.find_cast(book).names for book in corpus["book"]] == [False, True]


def test_read_book_names_missing_file():
    with pytest.raises(nt.InputError, match=r"absent\.txt: does not exist"):
        nt.read_book("absent.txt")


def test_read_corpus_names_missing_path():
    with pytest.raises(nt.InputError, match="absent does not exist"):
        nt.read_corpus("absent")


def test_find_cast_rejects_path_in_place_of_book():
    with pytest.raises(TypeError, match="Expected a Book"):
        nt.find_cast("emma.txt")


@pytest.mark.parametrize(
    ("top", "message"),
    [(0, r"top\n.*greater than or equal to 2.*input_value=0"), (40, "only 30 names")],
)
def test_find_cast_rejects_top_out_of_range(top, message):
    with pytest.raises(ValueError, match=message):
        nt.find_cast(load_novelists()["book"]["emma"], top=top)
