import zipfile

import pytest
from openpyxl import Workbook

from novel_topology.errors import InputError
from novel_topology.io.spreadsheets import read_sheet
from support.book_files import write_file


def write_workbook(path, rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(path)
    return path


@pytest.mark.parametrize("name", ["Charlotte Brontë", "Zoë’s Tale – Eça", "À rebours", "Ødegård"])
def test_read_sheet_decodes_windows_1252(tmp_path, name):
    path = write_file(tmp_path, "a.csv", f"author\n{name}\n".encode("cp1252"))
    assert list(read_sheet(path, required=["author"])) == [(2, {"author": name})]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Michał", "cp1250"), ("Żeromski", "cp1250"), ("Толстой", "cp1251"), ("Émile", "mac-roman")],
)
def test_read_sheet_in_other_legacy_encoding_raises(tmp_path, name, encoding):
    path = write_file(tmp_path, "a.csv", f"author\n{name}\n".encode(encoding))
    with pytest.raises(InputError, match="encoding"):
        list(read_sheet(path, required=["author"]))


def test_read_sheet_ignores_understated_worksheet_dimensions(tmp_path):
    rows = [("author", "title"), ("Ann", "One"), ("Bea", "Two")]
    with (
        zipfile.ZipFile(write_workbook(tmp_path / "valid.xlsx", rows)) as valid,
        zipfile.ZipFile(tmp_path / "understated.xlsx", "w") as understated,
    ):
        assert b'ref="A1:B3"' in valid.read("xl/worksheets/sheet1.xml")
        for name in valid.namelist():
            understated.writestr(name, valid.read(name).replace(b'ref="A1:B3"', b'ref="A1:A2"'))
    assert list(read_sheet(tmp_path / "understated.xlsx", required=["author"])) == [
        (2, {"author": "Ann", "title": "One"}),
        (3, {"author": "Bea", "title": "Two"}),
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_read_sheet_tries_alternative_headers_in_order(tmp_path, name):
    if name == "a.csv":
        path = write_file(tmp_path, name, "path\ntitle;path\nEmma;a.txt\n")
    else:
        path = write_workbook(tmp_path / name, [["path"], ["title", "path"], ["Emma", "a.txt"]])
    rows = read_sheet(path, required=["author"], alternatives=[["title", "path"], ["path"]])
    assert list(rows) == [(3, {"title": "Emma", "path": "a.txt"})]
