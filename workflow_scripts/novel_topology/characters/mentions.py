"""The mention table: which character is named at which position."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from novel_topology.io.tables import read_rows, unescape_formula, write_table


class Mention(NamedTuple):
    """One occurrence of a name or epithet. The fields are the columns of a mention table.

    Attributes
    ----------
    position : int
        The index of the name's first word in the book.
    name : str
        The bare name or epithet, without a title.
    character : str
        The character that the mention refers to. If it is empty, that is `name`.
    form : str
        The surface form, including any title or article.
    epithet : bool
        Whether the mention is a description such as "the Vicar" rather than a name.
    """

    position: int
    name: str
    character: str = ""
    form: str = ""
    epithet: bool = False

    @property
    def character_name(self) -> str:
        """`character`, or `name` if the mention is unresolved."""
        return self.character or self.name


def write_mentions(path: str | Path, mentions: Iterable[Mention]) -> None:
    """Write a mention table."""
    rows = (
        (position, name, character, form, "yes" if is_epithet else "")
        for position, name, character, form, is_epithet in mentions
    )
    write_table(path, Mention._fields, rows)


def read_mentions(path: str | Path) -> list[Mention]:
    """Read a table from `write_mentions`, or one with only the columns `position` and `name`.

    This validates nothing. Use `read_pretagged` for a user's table.
    """
    padded_rows = ([*row, "", "", ""] for row in read_rows(path)[1:])
    return [
        Mention(
            int(position),
            unescape_formula(name),
            unescape_formula(character),
            unescape_formula(form),
            epithet == "yes",
        )
        for position, name, character, form, epithet, *_ in padded_rows
    ]
