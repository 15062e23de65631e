"""The parameters of each stage from a cast to the distance matrix.

Each stage contains the one before it, so equal parameters give equal results.
"""

from collections.abc import Collection
from dataclasses import dataclass

# The known errors of the 2018 code, by the stage that reproduces them.
CHARACTER_DISTANCE_ERRORS = ("reused_matches", "cast_length")
DISTANCE_MATRIX_ERRORS = ("minus_term", "empty_loop")
ERRORS_2018 = (*DISTANCE_MATRIX_ERRORS, *CHARACTER_DISTANCE_ERRORS, "ascii_case")


@dataclass(frozen=True)
class CastParams:
    """The arguments of `find_cast`."""

    top: int
    bare_names: bool = False
    ascii_case: bool = False


@dataclass(frozen=True)
class CharacterDistanceParams:
    """The arguments of `cast_distances` (Eq. 1 to 3)."""

    cast: CastParams
    epsilon: float
    order: float
    errors: tuple[str, ...] = ()


@dataclass(frozen=True)
class DiagramParams:
    """The arguments of `persistence`."""

    distances: CharacterDistanceParams
    max_dimension: int


@dataclass(frozen=True)
class DistanceMatrixParams:
    """The arguments of `distance_matrix` (Eq. 4)."""

    diagrams: DiagramParams
    order: float
    errors: tuple[str, ...] = ()


def check_errors(errors: Collection[str]) -> None:
    """Raise ValueError unless `errors` is a collection of names from `ERRORS_2018`."""
    if isinstance(errors, str) or not set(errors) <= set(ERRORS_2018):
        raise ValueError(f"errors is {errors!r}; expected a list of names from {ERRORS_2018}.")
