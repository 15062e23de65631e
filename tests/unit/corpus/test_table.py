import unicodedata

import openpyxl
import pytest

from novel_topology.corpus.loading import load_corpus
from novel_topology.errors import InputError
from support.book_files import create_empty_files, format_csv, write_file

HEADER = ["author", "title", "path", "ebook"]
BOOK_ROWS = [
    ["Émile Zola", "Piping Hot, Again", "books/a b.txt", ""],
    ["Jane Austen", "Emma", "", "158"],
    ["", "Who's {this}?", "books/é.txt", ""],
]
ROWS = [HEADER, *BOOK_ROWS]
CSV = format_csv(ROWS)
EXPORT_VARIANTS = {
    "semicolons_cp1252": format_csv(ROWS, ";", "\r\n").encode("cp1252"),
    "tabs_utf16": format_csv(ROWS, "\t", "\r\n").encode("utf-16"),
    "spaces_and_bom": format_csv(ROWS, ", ").encode("utf-8-sig"),
    "carriage_returns": format_csv(ROWS, ",", "\r"),
    "caption_above_header": format_csv(
        [["My books, 2026"], [], [" Author", "TITLE ", "Path", "eBook"], *BOOK_ROWS]
    ),
    "total_row": format_csv([*ROWS, ["Total", "", "", "158"]]),
    "blank_and_reordered_rows": format_csv([HEADER, [""] * 4, *reversed(BOOK_ROWS), []]),
    "extra_columns": format_csv([["", *row, "note", "", ""] for row in ROWS]),
    "decomposed_unicode": unicodedata.normalize("NFD", CSV),
    "reformatted_cells": CSV.replace("/", "\\").replace("158", "158.0").replace(" Z", "\xa0 Z"),
}


def load_table(directory, content, name="t.csv"):
    return load_corpus(str(write_file(directory, name, content)))


@pytest.fixture
def reference_corpus(tmp_path):
    create_empty_files(tmp_path, "books/a b.txt", "books/é.txt")
    return load_table(tmp_path, CSV, "reference.csv")


def test_read_corpus_table_resolves_paths_and_catalog_ebooks(reference_corpus, tmp_path):
    emma, zola, unknown = reference_corpus.novels
    assert (zola.id, zola.path) == ("piping-hot-again", tmp_path / "books/a b.txt")
    assert (unknown.id, unknown.author) == ("whos-this", "")
    assert emma == next(novel for novel in load_corpus("novelists").novels if novel.id == "emma")


@pytest.mark.parametrize("variant", EXPORT_VARIANTS)
def test_read_corpus_table_ignores_export_variations(reference_corpus, tmp_path, variant):
    assert load_table(tmp_path, EXPORT_VARIANTS[variant]) == reference_corpus


def test_read_corpus_table_finds_header_in_second_worksheet(reference_corpus, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on another sheet"])
    sheet = workbook.create_sheet()
    for row in [["Corpus"], [], *ROWS]:
        sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    workbook.save(tmp_path / "books.xlsx")
    assert load_corpus(str(tmp_path / "books.xlsx")) == reference_corpus


def test_read_corpus_table_reports_every_invalid_row(tmp_path):
    content = "author,title,ebook,url\nA,a,1\nA,b,\nA,c,x2\nA,d,1\nA,e,3,file:///x\n"
    problems = "\n".join(load_table(tmp_path, content).problems)
    assert "line 3: has neither" in problems
    assert "line 4: the ebook" in problems
    assert "line 6: the url" in problems
    assert "listed 2 times" in problems


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("writer,book\nA,a\n", "no header row"),
        ("author,title,path\nA,Yes, No,a.txt\n", "more cells on line 2"),
        ('author,title,path\nA,"Yes,a.txt\nB,b,b.txt\n', "never closed"),
        ("author,title,Title\n", "two columns"),
        ("author,title,path\n", "holds no books"),
    ],
)
def test_read_corpus_table_with_malformed_file_reports_path_and_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=rf"t\.csv: .*{message}"):
        load_table(tmp_path, content)


@pytest.mark.parametrize("title", ["堕疤颤糠" * 9, "Бесы", "81 ℃ №", "charset=windows-1252 é"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_read_corpus_table_decodes_short_unicode_table_in_any_script(tmp_path, title, encoding):
    content = f"author,title,path\nÉmile,{title},a.txt\n".encode(encoding)
    (novel,) = load_table(tmp_path, content).novels
    assert (novel.author, novel.title) == ("Émile", title)
