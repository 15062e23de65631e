"""Read books whose names are already tagged: mention tables and BookNLP output."""

import re
from pathlib import Path

from novel_topology.characters.booknlp import read_booknlp
from novel_topology.characters.mentions import Mention
from novel_topology.errors import InputError
from novel_topology.io.spreadsheets import EXCEL_SUFFIXES, SheetRows, normalize_cell, read_sheet
from novel_topology.preprocessing.formats.files import decode_book, read_book_bytes

# Some programs save an integer as "12.0", but "12.000" may mean twelve thousand.
_POSITION = re.compile(r"(\d{1,12})(?:\.0)?")
_HEADERLESS_START = re.compile(r"\s*\d+ *\t")
_TRUE_VALUES = ("yes", "true", "1")


def read_pretagged(path: Path, *, entity: str = "PER") -> tuple[list[Mention], int]:
    """Read and validate a user's mention table, or BookNLP's output.

    Parameters
    ----------
    path : Path
        A mention table, or a `.entities` file with its `.tokens` file in the same directory.
    entity : str
        The entity type to select from BookNLP's output.

    Returns
    -------
    mentions : list of Mention
        Sorted by position.
    length : int
        The book's length in words. For a mention table, this is the last position plus one.

    Raises
    ------
    InputError
        Its message omits the path, which the caller prepends.
    """
    if path.suffix.lower() == ".entities":
        mentions, length = read_booknlp(path, entity)
    else:
        mentions = sorted(_parse_mention(row, line_number) for line_number, row in _read_rows(path))
        length = mentions[-1].position + 1 if mentions else 0
    if not mentions:
        raise InputError("contains no mention of a name. Tag the book again, or use its text.")
    return mentions, length


def _read_rows(path: Path) -> SheetRows:
    content = read_book_bytes(path)
    if path.suffix.lower() not in EXCEL_SUFFIXES:
        text = decode_book(content)
        if _HEADERLESS_START.match(text):
            return _parse_headerless_rows(text)
    return read_sheet(path, required=("position", "name"))


def _parse_headerless_rows(text: str) -> SheetRows:
    for line_number, line in enumerate(text.splitlines(), start=1):
        # The extra tab gives every line at least two cells.
        position, name, *extra_cells = map(normalize_cell, f"{line}\t".split("\t"))
        if any(extra_cells):
            raise InputError(
                f"has over two columns on line {line_number}. "
                "Add a header row with the columns position and name."
            )
        if position or name:
            yield line_number, {"position": position, "name": name}


def _parse_mention(row: dict[str, str], line_number: int) -> Mention:
    # Spreadsheets substitute curly apostrophes, which would split one character into two.
    position, name, character, form, epithet = (
        row.get(column, "").replace("’", "'") for column in Mention._fields
    )
    position_match = _POSITION.fullmatch(position)
    if not position_match:
        raise InputError(
            f"has the position {position[:30]!r} on line {line_number}. "
            "Expected a word index in digits, without separators."
        )
    if not name:
        raise InputError(f"has no name on line {line_number}. Enter one, or remove the row.")
    return Mention(int(position_match[1]), name, character, form, epithet.lower() in _TRUE_VALUES)
