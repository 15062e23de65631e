"""Validation of arguments that would otherwise give a wrong figure or an obscure error."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from novel_topology.characters.cast import Cast
from novel_topology.types import Floats

# Rounding errors can make a computed distance slightly negative.
_NEGATIVE_TOLERANCE = 1e-9


def check_table(table: pd.DataFrame, name: str, *columns: str) -> None:
    """Raise an error that names the argument, unless it is a non-empty DataFrame with `columns`."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"{name} has type {type(table).__name__}; expected a DataFrame.")
    if missing_columns := [column for column in columns if column not in table]:
        raise ValueError(f"{name} is missing the columns {missing_columns}.")
    if table.empty:
        raise ValueError(f"{name} is empty; expected at least one row.")


def check_cast(cast: Cast) -> None:
    """Raise ValueError unless `cast` is a non-empty Cast."""
    if not isinstance(cast, Cast) or not len(cast):
        raise ValueError("cast must be a Cast of one or more characters, as find_cast returns.")


def validate_distances(distances: ArrayLike, size: int) -> Floats:
    """Return an exactly symmetric, non-negative matrix of shape (size, size)."""
    matrix = np.asarray(distances, dtype=float)
    if matrix.shape != (size, size):
        raise ValueError(f"distances has shape {matrix.shape}; expected {(size, size)}.")
    if (
        not np.isfinite(matrix).all()
        or matrix.min() < -_NEGATIVE_TOLERANCE
        or not np.allclose(matrix, matrix.T)
    ):
        raise ValueError("distances must be finite, symmetric and non-negative.")
    return np.asarray(np.maximum(matrix, matrix.T).clip(0))


def validate_novels(novels: pd.DataFrame) -> pd.DataFrame:
    """Return `novel`, `author` and `title` with a new index, and "" for missing text."""
    check_table(novels, "novels", "novel", "author", "title")
    if len(novels) < 2 or not novels["novel"].is_unique:
        raise ValueError("novels must have at least two rows, with unique ids in column 'novel'.")
    text_columns = {
        column: novels[column].astype(str).where(novels[column].notna(), "")
        for column in ("author", "title")
    }
    return novels[["novel"]].assign(**text_columns).reset_index(drop=True)


def select_distances(distances: pd.DataFrame, novels: pd.DataFrame) -> Floats:
    """Return the validated submatrix for `novels`, in their order."""
    check_table(distances, "distances")
    ids = novels["novel"]
    is_present = ids.isin(distances.index) & ids.isin(distances.columns)
    if missing_ids := list(ids[~is_present]):
        raise ValueError(f"distances must have a row and a column named {missing_ids[0]!r}.")
    return validate_distances(distances.loc[ids, ids], len(ids))
