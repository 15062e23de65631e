"""Read and write the workflow's tab-separated tables as DataFrames, preserving users' text."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from novel_topology.io.tables import unescape_formula, write_table

# Columns that are text even if every cell looks like a number, as the title "1984" does.
TEXT_COLUMNS = frozenset(
    {"novel", "id", "author", "title", "work", "language", "source", "sha256", "group", "group_by"}
    | {"left_out", "no_cast", "no_words", "no_marks"}
    | {"author_a", "author_b", "predicted", "mistaken_for", "nearest_novels", "verdict", "note"}
    | {"name", "character", "characters", "cause", "contexts", "excerpt", "kind", "forms"}
    | {"method", "method_a", "method_b", "description", "step", "variant", "against"}
)
_READ_OPTIONS = {"sep": "\t", "header": 0, "keep_default_na": False}
# A large matrix needs much memory as Python objects, so it is converted in chunks.
_CHUNK_ROWS = 256


def read_frame(path: str | Path, *, text: Iterable[str] = ()) -> pd.DataFrame:
    """Read a result table.

    Parameters
    ----------
    path : str or Path
        A tab-separated table.
    text : iterable of str
        Columns to read as strings, in addition to `TEXT_COLUMNS`. Other types are inferred.

    Returns
    -------
    DataFrame
        An empty cell is "" in a text column and NaN in a numeric one. "NA" and "null" are text.
    """
    header = _read_header(path)
    text_columns = TEXT_COLUMNS.union(text)
    frame = pd.read_csv(
        path,
        names=header,
        dtype=dict.fromkeys(text_columns, str),
        na_values={column: [""] for column in header if column not in text_columns},
        **_READ_OPTIONS,
    )
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        frame[column] = frame[column].fillna("").astype(str).map(unescape_formula)
    return frame


def read_matrix(path: str | Path) -> pd.DataFrame:
    """Read a distance or confusion matrix.

    Unlike in `read_frame`, labels never affect types: a novel called "Work" has a numeric column.

    Parameters
    ----------
    path : str or Path
        A tab-separated table whose first row and first column contain the labels.

    Returns
    -------
    DataFrame
        Floats, indexed by the first column. All labels are strings.
    """
    index_name, *columns = _read_header(path)
    frame = pd.read_csv(path, names=range(1 + len(columns)), dtype={0: str}, **_READ_OPTIONS)
    index = pd.Index(frame.pop(0).map(unescape_formula), name=index_name)
    return pd.DataFrame(frame.to_numpy(float), index=index, columns=columns, copy=False)


def write_frame(path: str | Path, frame: pd.DataFrame) -> None:
    """Write a tab-separated table, with formulas escaped.

    Parameters
    ----------
    path : str or Path
    frame : DataFrame
        A named index becomes the first column. NaN becomes an empty cell.
    """
    if frame.index.name is not None:
        frame = frame.reset_index(allow_duplicates=True)
    write_table(path, list(frame.columns), _iterate_rows(frame))


def _iterate_rows(frame: pd.DataFrame) -> Iterator[list[object]]:
    for start in range(0, len(frame), _CHUNK_ROWS):
        chunk = frame.iloc[start : start + _CHUNK_ROWS]
        yield from chunk.to_numpy(dtype=object, na_value="").tolist()


def _read_header(path: str | Path) -> list[str]:
    with Path(path).open(encoding="utf-8", newline="") as stream:
        return [unescape_formula(name) for name in next(csv.reader(stream, delimiter="\t"))]
