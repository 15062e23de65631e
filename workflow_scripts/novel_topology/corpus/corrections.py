"""Read and validate the table in the setting `corrections`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from novel_topology.characters.corrections import Correction, Corrections, find_unmatched_names
from novel_topology.characters.mentions import Mention
from novel_topology.corpus.novel import Novel
from novel_topology.errors import InputError
from novel_topology.io.spreadsheets import parse_integer_cell, read_sheet

_ASCII_PUNCTUATION = str.maketrans("’‘ʼ`´′“”–—", "''''''\"\"--")


def read_corrections(table: Path, novels: Sequence[Novel]) -> dict[str, list[Correction]]:
    """Read a corrections table.

    Parameters
    ----------
    table : Path
        A CSV, TSV or Excel table with the columns `novel`, `name` and `merge_into`.
    novels : sequence of Novel
        The novels whose titles or ids the column `novel` may contain.

    Returns
    -------
    dict of str to list of Correction
        By novel id, in the order of application. Merges are resolved transitively, whatever the
        order of their rows.

    Raises
    ------
    InputError
        Listing every invalid row.
    """
    try:
        rows = list(read_sheet(table, required=("novel", "name", "merge_into")))
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    ids_by_key = defaultdict(list)
    for novel in novels:
        ids_by_key[_normalize_title(novel.title)].append(novel.id)
    ids_by_key.update({novel.id: [novel.id] for novel in novels})

    corrections_by_id: dict[str, list[Correction]] = defaultdict(list)
    problems = []
    for line_number, row in rows:
        try:
            corrections = corrections_by_id[_find_novel_id(row["novel"], ids_by_key)]
            correction = _parse_correction(row)
            _check_consistency(correction, corrections)
            corrections.append(correction)
        except InputError as error:
            problems.append(f"{table}, line {line_number}: {error}")
    if problems:
        raise InputError("\n".join(problems))
    return {
        novel_id: _order_corrections(corrections)
        for novel_id, corrections in corrections_by_id.items()
    }


def find_unmatched_corrections(
    novel_id: str, corrections: Corrections, mentions: Sequence[Mention]
) -> Iterator[str]:
    """Yield an error message for each name in `corrections` that matches no mention."""
    for name in find_unmatched_names(mentions, corrections):
        yield f"{name!r} is no name in {novel_id}. Copy it from that novel's mention table."


def _normalize_title(title: str) -> str:
    return title.translate(_ASCII_PUNCTUATION).casefold()


def _find_novel_id(title_or_id: str, ids_by_key: Mapping[str, Sequence[str]]) -> str:
    ids = ids_by_key.get(_normalize_title(title_or_id), ())
    if len(ids) != 1:
        raise InputError(
            f"the novel {title_or_id!r} matches {len(ids)} novels, expected 1. "
            "Use its exact title or its id."
        )
    return ids[0]


def _parse_correction(row: dict[str, str]) -> Correction:
    name = row["name"].translate(_ASCII_PUNCTUATION)
    merge_target = row["merge_into"].translate(_ASCII_PUNCTUATION)
    split_target = row.get("split_into", "").translate(_ASCII_PUNCTUATION)
    start = parse_integer_cell(row, "from_position") or 0
    end = parse_integer_cell(row, "to_position")
    if not name:
        raise InputError("has no name. Enter the name to merge, drop or split off.")
    if merge_target and split_target:
        raise InputError("has both merge_into and split_into. Keep one.")
    if end is not None and end < start:
        raise InputError(
            f"has a to_position ({end}) before its from_position ({start}). Swap them."
        )
    return Correction(name, merge_target or split_target, bool(split_target), start, end)


def _check_consistency(correction: Correction, previous: Corrections) -> None:
    """Reject a merge that contradicts one of `previous`, or that closes a cycle."""
    if not _is_global_merge(correction):
        return
    name = correction.name
    previous_target = _find_target(previous, name, default=correction.target)
    if previous_target.lower() != correction.target.lower():
        raise InputError(f"{name!r} has a conflicting correction in an earlier row. Keep one row.")
    if _resolve_merge_chain(previous, correction.target).lower() == name.lower():
        raise InputError(f"{name!r} would be merged into itself. Remove this row.")


def _order_corrections(corrections: Corrections) -> list[Correction]:
    """Put splits and corrections with a range last, so that no global merge overrides them."""
    global_merges = [
        correction._replace(target=_resolve_merge_chain(corrections, correction.target))
        for correction in corrections
        if _is_global_merge(correction)
    ]
    others = [correction for correction in corrections if not _is_global_merge(correction)]
    return global_merges + others


def _is_global_merge(correction: Correction) -> bool:
    """Return whether `correction` merges or drops a name throughout the book."""
    return correction == Correction(correction.name, correction.target)


def _find_target(corrections: Corrections, name: str, *, default: str) -> str:
    for correction in corrections:
        if _is_global_merge(correction) and correction.name.lower() == name.lower():
            return correction.target
    return default


def _resolve_merge_chain(corrections: Corrections, name: str) -> str:
    while (target := _find_target(corrections, name, default=name)) != name:
        name = target
    return name
