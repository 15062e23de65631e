"""Read users' CSV, TSV and Excel tables, tolerating what spreadsheet programs add to them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from novel_topology.errors import InputError
from novel_topology.io.decoding import decode_text
from novel_topology.io.tables import unescape_formula

# Each row's line number and cells.
type RawRows = Iterator[tuple[int, list[str]]]
# Each row's line number and its cells by column.
type SheetRows = Iterator[tuple[int, dict[str, str]]]

EXCEL_SUFFIXES = (".xlsx", ".xlsm")
MAX_TABLE_BYTES = 100_000_000
_UNSUPPORTED_SUFFIXES = (".xls", ".ods", ".numbers")
_DELIMITERS = "\t,;|"
_HEADER_SEARCH_ROWS = 50
_INVISIBLE_CHARACTERS = re.compile("[\u200b\u2060\ufeff\xad]")
# Spreadsheets write 1400 as 1400.0 or 1,400.
_INTEGER = re.compile(r"#?(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?:[.,]00?)?")


def read_sheet(
    path: Path, *, required: Sequence[str], alternatives: Sequence[Sequence[str]] = ()
) -> SheetRows:
    """Read the non-empty rows below a table's header.

    Parameters
    ----------
    path : Path
        A delimited text file or an Excel workbook. The delimiter or worksheet is detected.
    required : sequence of str
        Column names in lower case. The header is the first row that has all of them.
    alternatives : sequence of sequences of str
        Other sets of columns, which are tried in order if no row has the `required` ones.

    Yields
    ------
    line_number : int
    row : dict of str to str
        The normalized cells, by case-folded column name.

    Raises
    ------
    InputError
        Its message omits the path, which the caller prepends.
    """
    header, rows = _find_header(path, [required, *alternatives])
    if not header:
        raise InputError(f"has no header row with the columns {', '.join(required)}. Add one.")
    yield from _parse_rows(rows, header)


def has_header(path: Path, *column_sets: Sequence[str]) -> bool:
    """Return whether `path` is a readable table with all columns of one of `column_sets`."""
    try:
        header, _ = _find_header(path, column_sets)
    except InputError:
        return False
    return bool(header)


def normalize_cell(cell: str) -> str:
    """Convert to Unicode form NFC, collapse whitespace, and remove invisible characters."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE_CHARACTERS.sub("", cell))
    return " ".join(cell.split())


def parse_integer_cell(row: Mapping[str, str], column: str) -> int | None:
    """Parse a non-negative integer. Return None if the column is missing or the cell is empty."""
    cell = row.get(column)
    if not cell:
        return None
    match = _INTEGER.fullmatch(cell)
    if not match:
        raise InputError(f"the {column} {cell!r} is not a non-negative integer.")
    return int(re.sub(r"\D", "", match[1]))


def _find_header(path: Path, column_sets: Sequence[Sequence[str]]) -> tuple[list[str], RawRows]:
    """Return the header and the rows below it. The header is empty if there is none."""
    for columns, iterate_rows in product(column_sets, _load_row_sources(path)):
        rows = iterate_rows()
        # Quoting that is valid for one delimiter can be invalid for the others.
        with suppress(InputError):
            for _, cells in islice(rows, _HEADER_SEARCH_ROWS):
                header = [normalize_cell(cell).casefold() for cell in cells]
                if set(columns) <= set(header):
                    return header, rows
    return [], iter(())


def _parse_rows(rows: RawRows, header: list[str]) -> SheetRows:
    for column in header:
        if column and header.count(column) > 1:
            raise InputError(f"has two columns named {column!r}. Rename one.")
    for line_number, raw_cells in rows:
        cells = [unescape_formula(normalize_cell(cell)) for cell in raw_cells]
        if any(cells[len(header) :]):
            raise InputError(
                f"has more cells on line {line_number} than in its header. "
                "Put double quotes around a cell that contains the delimiter."
            )
        if _is_data_row(cells, header):
            cells += [""] * (len(header) - len(cells))
            yield line_number, dict(zip(header, cells, strict=False))


def _is_data_row(cells: list[str], header: list[str]) -> bool:
    # A table that was pasted from Markdown ends with a code fence.
    is_blank = not "".join(cells).strip("`")
    is_repeated_header = [cell.casefold() for cell in cells] == header
    return not (is_blank or is_repeated_header or _is_total_row(cells))


def _is_total_row(cells: list[str]) -> bool:
    """Detect a row of sums, which would otherwise be read as a book with an ebook number."""
    label, *values = cells
    return label.casefold() in ("total", "sum") and not any(map(str.isalpha, "".join(values)))


def _load_row_sources(path: Path) -> list[Callable[[], RawRows]]:
    """Read the file once, and return a row iterator factory for each worksheet or delimiter."""
    if not path.is_file():
        raise InputError("does not exist. Check the path.")
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(
            f"is over the limit of {MAX_TABLE_BYTES // 10**6} MB for a table. Split it."
        )
    suffix = path.suffix.lower()
    if suffix in _UNSUPPORTED_SUFFIXES:
        raise InputError(f"is in the unsupported format {suffix}. Save it as .xlsx or .csv.")
    if suffix in EXCEL_SUFFIXES:
        return [partial(_iterate_worksheet, sheet) for sheet in _load_worksheets(path)]
    text = decode_text(path.read_bytes(), is_short=True)
    return [partial(_iterate_delimited_text, text, delimiter) for delimiter in _DELIMITERS]


def _iterate_delimited_text(text: str, delimiter: str) -> RawRows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            # After an unclosed quote, one cell contains all later rows with their delimiters.
            if any(delimiter in cell.partition("\n")[2] and cell.endswith("\n") for cell in cells):
                raise csv.Error("a double quote is never closed")
            yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"cannot be parsed up to line {reader.line_num}: {error}.") from error


def _load_worksheets(path: Path) -> list[Any]:
    try:
        from openpyxl import load_workbook
    except ImportError as error:
        raise InputError(
            "needs openpyxl in Snakemake's environment. Install it, or save the table as .csv."
        ) from error
    try:
        workbook = load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError) as error:
        raise InputError("is not a readable Excel workbook. Save it again as .xlsx.") from error
    return list(workbook.worksheets)


def _iterate_worksheet(sheet: Any) -> RawRows:
    # Some programs declare too few rows, and openpyxl would stop at the declared size.
    sheet.reset_dimensions()
    for line_number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        yield line_number, ["" if cell is None else str(cell) for cell in cells]
