"""Define the classes of a study: the authors, or the values of another corpus table column."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from novel_topology.corpus.author_names import MISSING_AUTHOR_VALUES
from novel_topology.corpus.novel import Novel
from novel_topology.errors import InputError

# The minimum number of works for an author, and of authors for a group. With fewer, holding one
# out leaves too little training data for the class.
MIN_WORKS = 3
_MAX_LISTED_GROUPS = 8
# "Anonymous" can be a group, though it is not an author. pandas writes a missing value as "nan".
_MISSING_GROUP_VALUES = (MISSING_AUTHOR_VALUES | {"nan", "#n/a"}) - {"anonymous", "anon", "anon."}

MISSING_AUTHOR_REASON = (
    "has no author, so it cannot be held out with that author's other books. If it is by "
    "none of the others, give it an author of its own, such as “Author of Waverley”."
)


@dataclass(frozen=True)
class Grouping:
    """The terms and messages for a study that classifies by `column`."""

    column: str = "author"

    @property
    def is_by_author(self) -> bool:
        """Whether the classes are authors."""
        return self.column == "author"

    @property
    def group_noun(self) -> str:
        """The word for a class."""
        return "author" if self.is_by_author else "group"

    @property
    def unit_noun(self) -> str:
        """The word for a set of books that is held out together."""
        return "work" if self.is_by_author else "author"

    def explain_small_group(self, unit_count: int) -> str:
        """Return the exclusion reason for a book whose group has only `unit_count` units."""
        verdict_note = ", and is a candidate in verdicts only" if self.is_by_author else ""
        return (
            f"its {self.group_noun} has {unit_count} of the {MIN_WORKS} usable {self.unit_noun}s "
            f"needed for cross-validation{verdict_note}."
        )

    def explain_too_few_groups(self, unit_counts: Mapping[str, int]) -> str:
        """Describe what cross-validation needs, given the number of units in each group."""
        largest_first = sorted(unit_counts.items(), key=lambda item: (-item[1], item[0]))
        listing = ", ".join(
            f"{group} ({count})" for group, count in largest_first[:_MAX_LISTED_GROUPS]
        )
        if len(largest_first) > _MAX_LISTED_GROUPS:
            listing += f" and {len(largest_first) - _MAX_LISTED_GROUPS} more"
        message = (
            f"It needs two {self.group_noun}s with at least {MIN_WORKS} usable {self.unit_noun}s "
            f"each, and the corpus has {listing or 'none'}."
        )
        if not self.is_by_author:
            message += (
                " Add books by other authors, or use wider groups, such as periods for years."
            )
        elif not unit_counts:
            message += (
                " To name the authors, arrange the books as Author/Title.txt, or list them in a "
                "table."
            )
        return message


def assign_groups(novels: Sequence[Novel], column: str, corpus_name: str) -> list[Novel]:
    """Set each novel's `group` to its value in `column`, unless that is "author".

    Raises `InputError` if the column is missing, or if fewer than two groups have enough authors.
    """
    if column == "author":
        return list(novels)
    _check_column_exists(novels, column, corpus_name)
    groups = _canonicalize_groups([_get_group_value(novel, column) for novel in novels])
    grouped = [replace(novel, group=group) for novel, group in zip(novels, groups, strict=True)]

    memberships = {(novel.group, novel.author) for novel in grouped if novel.group and novel.author}
    author_counts = Counter(group for group, _ in memberships)
    if not has_enough_groups(author_counts):
        raise InputError(
            f"Setting group_by: {corpus_name} cannot be classified by {column!r}, since whole "
            f"authors are held out. {Grouping(column).explain_too_few_groups(author_counts)}"
        )
    return grouped


def has_enough_groups(unit_counts: Mapping[str, int]) -> bool:
    """Return whether at least two groups have `MIN_WORKS` units each."""
    return sum(count >= MIN_WORKS for count in unit_counts.values()) >= 2


def _check_column_exists(novels: Sequence[Novel], column: str, corpus_name: str) -> None:
    columns = dict.fromkeys(name for novel in novels for name, _ in novel.table_row)
    if column in columns:
        return
    if columns:
        hint = f"Its columns are: {', '.join(columns)}."
    else:
        hint = f"List the books in a table with the columns author, title, path and {column}."
    raise InputError(f"Setting group_by: {corpus_name} has no column {column!r}. {hint}")


def _get_group_value(novel: Novel, column: str) -> str:
    # The table may have a language's name or its code, and `language` is always the code.
    value = novel.language if column == "language" else dict(novel.table_row).get(column, "")
    # Spreadsheets write 1850 as 1850.0.
    return re.sub(r"^(\d+)\.0$", r"\1", value)


def _canonicalize_groups(values: Sequence[str]) -> list[str]:
    """Replace each value with its most frequent capitalization, or with "" if it is missing."""
    canonical = dict.fromkeys(_MISSING_GROUP_VALUES, "")
    for value, _ in Counter(sorted(values)).most_common():
        canonical.setdefault(value.casefold(), value)
    return [canonical[value.casefold()] for value in values]
