"""Write and read the workflow's own tab-separated tables and JSON files."""

import csv
import gzip
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

type Rows = Iterable[Iterable[object]]

_FORMULA_PREFIXES = ("=", "+", "-", "@")


def escape_formula(cell: object) -> object:
    """Prefix an apostrophe to text that a spreadsheet would evaluate as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_PREFIXES) else cell


def unescape_formula(cell: str) -> str:
    """Reverse `escape_formula`."""
    return cell[1:] if cell[:1] == "'" and cell[1:2] in _FORMULA_PREFIXES else cell


def write_rows(stream: TextIO, rows: Rows) -> None:
    """Write tab-separated rows, with formulas escaped."""
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerows(map(escape_formula, row) for row in rows)


def write_table(path: str | Path, header: Sequence[str], rows: Rows) -> None:
    """Write a tab-separated table in UTF-8, with formulas escaped."""
    with Path(path).open("w", encoding="utf-8", newline="") as stream:
        write_rows(stream, [header])
        write_rows(stream, rows)


@contextmanager
def open_compressed_table(
    path: str | Path, header: Sequence[str]
) -> Iterator[Callable[[Rows], None]]:
    """Yield a function that appends rows to a gzipped table. Equal rows give equal bytes."""
    compressed = gzip.GzipFile(path, "wb", compresslevel=3, mtime=0)
    with io.TextIOWrapper(compressed, encoding="utf-8", newline="") as stream:
        write_rows(stream, [header])
        yield partial(write_rows, stream)


def read_rows(path: str | Path) -> list[list[str]]:
    """Return all rows of a tab-separated table, including the header. Formulas stay escaped."""
    with Path(path).open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream, delimiter="\t"))


def read_records(path: str | Path) -> list[dict[str, str]]:
    """Return each row of a tab-separated table by column name, with formulas unescaped."""
    header, *rows = read_rows(path)
    return [dict(zip(header, map(unescape_formula, row), strict=True)) for row in rows]


def format_json(value: object) -> str:
    """Serialize `value` as one line of JSON. A dataclass becomes an object of its fields."""
    return json.dumps(value, ensure_ascii=False, default=vars) + "\n"


def write_json(path: str | Path, value: object) -> None:
    """Write `format_json(value)` in UTF-8."""
    Path(path).write_text(format_json(value), encoding="utf-8")


def read_json(path: str | Path) -> Any:
    """Parse a JSON file."""
    return json.loads(Path(path).read_bytes())
