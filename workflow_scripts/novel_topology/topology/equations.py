"""The paper's equations as public functions, which validate their arguments.

The per-novel jobs call the functions behind these, since their settings are already validated.
"""

from collections.abc import Collection, Sequence

import numpy as np

from novel_topology.characters.cast import Cast
from novel_topology.settings import Characters, Diagrams
from novel_topology.topology.character_distances import T_LABELS, compute_cast_distances
from novel_topology.topology.diagrams import Diagram, compute_persistence
from novel_topology.topology.novel_distances import compute_distance_matrix
from novel_topology.topology.params import check_errors
from novel_topology.types import Floats


def cast_distances(
    cast: Cast,
    *,
    epsilon: float = Characters.epsilon,
    order: float = Characters.order,
    errors: Collection[str] = (),
) -> Floats:
    """Compute the distance between every two characters of a cast (Eq. 1 to 3).

    Parameters
    ----------
    cast : Cast
    epsilon : float
        Eq. 3 is evaluated at t = -epsilon, 0 and +epsilon.
    order : float
        The order of the Wasserstein distance between two characters' positions.
    errors : collection of str
        The known errors of the 2018 code to reproduce.

    Returns
    -------
    ndarray of shape (3, n_characters, n_characters)
        One symmetric matrix for each t.
    """
    Characters(epsilon=epsilon, order=order)
    check_errors(errors)
    return compute_cast_distances(cast, epsilon=epsilon, order=order, errors=errors)


def persistence(distances: Floats, *, max_dimension: int = Diagrams.max_dimension) -> Diagram:
    """Compute the Rips persistence diagrams of a cast.

    Parameters
    ----------
    distances : ndarray of shape (3, n_characters, n_characters)
        The result of `cast_distances`.
    max_dimension : int
        The highest homology dimension: 0, 1 or 2.

    Returns
    -------
    Diagram
        The diagrams for each t and dimension, without the infinite bar.
    """
    Diagrams(max_dimension=max_dimension)
    if np.ndim(distances) != 3 or len(distances) != len(T_LABELS):
        raise ValueError(
            f"distances has shape {np.shape(distances)}; expected (3, n_characters, n_characters)."
        )
    return compute_persistence(distances, max_dimension=max_dimension)


def distance_matrix(
    diagrams: Sequence[Diagram],
    others: Sequence[Diagram] | None = None,
    *,
    order: float = Diagrams.order,
    errors: Collection[str] = (),
) -> Floats:
    """Compute the distances between novels (Eq. 4).

    Parameters
    ----------
    diagrams : sequence of Diagram
        The novels along the rows.
    others : sequence of Diagram, optional
        The novels along the columns. By default they are `diagrams`.
    order : float
        The order of the Wasserstein distance between diagrams, at least 1.
    errors : collection of str
        The known errors of the 2018 code to reproduce.

    Returns
    -------
    ndarray of shape (n_diagrams, n_others)
    """
    Diagrams(order=order)
    check_errors(errors)
    max_dimensions = {diagram.dimension_count - 1 for diagram in [*diagrams, *(others or [])]}
    if len(max_dimensions) > 1:
        raise ValueError(
            f"The diagrams must all have the same max_dimension, got {sorted(max_dimensions)}."
        )
    return compute_distance_matrix(diagrams, others, order=order, errors=errors)
