"""The tables that `give_verdicts` returns. docs/verdicts.md explains each column."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from novel_topology.frames import read_frame

type Row = dict[str, object]

TABLE_COLUMNS = {
    "verdicts": ["novel", "title", "verdict", "author", "probability", "reason", "basis", "words"],
    "passages": ["novel", "start", "end", "author", "probability", "nearest", "score"],
    "candidates": [
        *("novel", "rank", "author", "basis", "works", "probability", "score"),
        *("matches_below", "strangers_below", "cadence_score"),
    ],
    "evidence": [
        *("novel", "kind", "feature", "first", "second", "favours", "weight"),
        *("in_book", "in_first", "in_second"),
    ],
    "usual_scores": ["novel", "percentile", "strangers", "matches"],
}
_TEXT_COLUMNS = ("reason", "basis", "nearest", "feature", "first", "second", "favours")


class Verdicts(NamedTuple):
    """The result of `give_verdicts`. Each table identifies the book in its column `novel`.

    Attributes
    ----------
    verdicts : DataFrame
        One row for each unknown book.
    passages : DataFrame
        The author of each passage of about 1,000 words.
    candidates : DataFrame
        Each tested candidate's score and probability, from the most probable down.
    evidence : DataFrame
        The features that most favor the first candidate over the second, and the reverse.
    usual_scores : DataFrame
        Percentiles of the scores of impostors and true matches, for texts of the book's length.
    """

    verdicts: pd.DataFrame
    passages: pd.DataFrame
    candidates: pd.DataFrame
    evidence: pd.DataFrame
    usual_scores: pd.DataFrame


def read_verdicts(paths: Mapping[str, str | Path]) -> Verdicts:
    """Read the tables from `paths`, whose keys are the fields of `Verdicts`."""
    return Verdicts(*(read_frame(paths[name], text=_TEXT_COLUMNS) for name in Verdicts._fields))
