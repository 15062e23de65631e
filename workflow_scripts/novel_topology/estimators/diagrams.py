"""Transformers from casts to persistence diagrams, and from diagrams to arrays and distances."""

from collections.abc import Collection, Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassNamePrefixFeaturesOutMixin
from sklearn.utils.validation import check_is_fitted

from novel_topology.characters.cast import Cast
from novel_topology.estimators.base import (
    ObjectTransformer,
    SequenceTransformer,
    StatelessTransformer,
    check_item_types,
)
from novel_topology.settings import Characters, Diagrams
from novel_topology.topology.diagrams import Diagram
from novel_topology.topology.equations import cast_distances, distance_matrix, persistence
from novel_topology.types import Floats


class PersistenceDiagrams(ObjectTransformer, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Transform casts to their Rips persistence diagrams (Eq. 1 to 3). It is stateless.

    Parameters
    ----------
    epsilon : float, default=0.1
        Eq. 3 is evaluated at t = -epsilon, 0 and +epsilon.
    order : float, default=0.5
        The order of the Wasserstein distance between two characters' positions.
    max_dimension : int, default=1
        The highest homology dimension: 0, 1 or 2.
    errors : collection of str, default=()
        The known errors of the 2018 code to reproduce.
    """

    def __init__(
        self,
        *,
        epsilon: float = Characters.epsilon,
        order: float = Characters.order,
        max_dimension: int = Diagrams.max_dimension,
        errors: Collection[str] = (),
    ) -> None:
        self.epsilon = epsilon
        self.order = order
        self.max_dimension = max_dimension
        self.errors = errors

    def transform(self, X: Iterable[Cast]) -> list[Diagram]:
        """Return one `Diagram` for each cast."""
        diagrams = [self._compute_diagram(cast) for cast in check_item_types(Cast, X)]
        return self._wrap_output(diagrams, X)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Return the name of the single output."""
        return np.array(["diagram"], dtype=object)

    def _compute_diagram(self, cast: Cast) -> Diagram:
        distances = cast_distances(cast, epsilon=self.epsilon, order=self.order, errors=self.errors)
        return persistence(distances, max_dimension=self.max_dimension)


class Bars(StatelessTransformer):
    """Transform diagrams to the arrays that `gudhi.representations` takes. It is stateless.

    Parameters
    ----------
    dimension : int, default=0
        The homology dimension.
    t : {"minus", "zero", "plus"}, default="zero"
        The value of t in Eq. 3: -epsilon, 0 or +epsilon.
    """

    def __init__(self, dimension: int = 0, t: str = "zero") -> None:
        self.dimension = dimension
        self.t = t

    def transform(self, X: Iterable[Diagram]) -> list[Floats]:
        """Return each diagram's births and deaths, as an array of shape (n_bars, 2)."""
        return [diagram.bars(self.dimension, self.t) for diagram in check_item_types(Diagram, X)]


class DiagramDistances(ClassNamePrefixFeaturesOutMixin, SequenceTransformer):  # type: ignore[misc]
    """Transform diagrams to their distances from the training diagrams (Eq. 4).

    Parameters
    ----------
    order : float, default=1
        The order of the Wasserstein distance between diagrams, at least 1.
    errors : collection of str, default=()
        The known errors of the 2018 code to reproduce.

    Attributes
    ----------
    diagrams_ : list of Diagram
        The training diagrams.
    """

    def __init__(self, *, order: float = Diagrams.order, errors: Collection[str] = ()) -> None:
        self.order = order
        self.errors = errors

    def fit(self, X: Iterable[Diagram], y: object = None) -> Self:
        """Store the training diagrams."""
        self.diagrams_ = check_item_types(Diagram, X)
        self._n_features_out = len(self.diagrams_)
        return self

    def transform(self, X: Iterable[Diagram]) -> Floats:
        """Return the distances, of shape (n_novels, n_train)."""
        check_is_fitted(self)
        diagrams = check_item_types(Diagram, X)
        # The matrix of the training diagrams is symmetric, so only half of it is computed.
        others = None if diagrams == self.diagrams_ else self.diagrams_
        return distance_matrix(diagrams, others, order=self.order, errors=self.errors)
