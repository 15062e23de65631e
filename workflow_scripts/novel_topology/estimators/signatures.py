"""Transformers that compute a feature set, from casts or from whole books."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from novel_topology.characters.cast import Cast
from novel_topology.corpus.book import Book
from novel_topology.estimators.base import StatelessTransformer, check_item_types
from novel_topology.estimators.casts import Casts
from novel_topology.estimators.words import check_single_language
from novel_topology.settings import Characters
from novel_topology.signatures.extraction import (
    compute_cast_signature,
    compute_signatures,
    get_feature_names,
    get_signature_columns,
)
from novel_topology.signatures.registry import SignatureParams, make_signature_params
from novel_topology.topology.params import CastParams
from novel_topology.types import Floats


class Signatures(StatelessTransformer):
    """Transform casts to a feature set that reads only the cast, by default their rhythm.

    Parameters
    ----------
    name : str, default="rhythm"
        The feature set, which is a module of `novel_topology.signatures`.
    options : mapping, optional
        Keyword arguments of the feature set's `signature`.

    Attributes
    ----------
    top_ : int
        The size of the training casts. Only `get_feature_names_out` uses it.
    """

    def __init__(self, name: str = "rhythm", *, options: Mapping[str, Any] | None = None) -> None:
        self.name = name
        self.options = options

    def fit(self, X: object, y: object = None) -> Self:
        """Store the size of the casts, on which the feature names may depend."""
        # An iterator would be exhausted before `transform`.
        if isinstance(X, Collection) and len(X):
            self.top_ = check_item_types(Cast, X)[0].top
        return self

    def transform(self, X: Iterable[Cast]) -> Floats:
        """Return the features, of shape (n_novels, n_features)."""
        casts = check_item_types(Cast, X)
        options = self.options or {}
        return np.array([compute_cast_signature(cast, self.name, **options) for cast in casts])

    def get_feature_names_out(
        self, input_features: Collection[str] | None = None
    ) -> NDArray[np.object_]:
        """Return the feature names. `input_features` has one name for each rank in the cast."""
        top = getattr(self, "top_", Characters.top)
        if input_features is not None:
            top = len(input_features)
        return np.array(get_signature_columns(self.name, top, **(self.options or {})), dtype=object)


class Cadences(StatelessTransformer):
    """Transform books to any feature set, by default their cadence. It is stateless.

    Parameters
    ----------
    name : str, default="cadence"
        The feature set, which is a module of `novel_topology.signatures`. "plain" is the control
        for "cadence".
    use : collection of str, optional
        The parts to compute, by default all. Other parts, and those that a book lacks, are NaN.
    fewest : int, default=5
        The number of names that a usable cast needs.
    bare_names : bool, default=False
        Whether the cast consists of names without titles, and not of characters.
    top : int, default=10
        The size of the cast, unless the feature set fixes it, as "cadence" does.
    ascii_case : bool, default=False
        Whether to fold the case of ASCII letters only, which reproduces an error of the 2018 code.
    options : mapping, optional
        Further keyword arguments of the feature set's `signature`.
    """

    def __init__(
        self,
        name: str = "cadence",
        *,
        use: Collection[str] | None = None,
        fewest: int = Characters.fewest,
        bare_names: bool = False,
        top: int = Characters.top,
        ascii_case: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.name = name
        self.use = use
        self.fewest = fewest
        self.bare_names = bare_names
        self.top = top
        self.ascii_case = ascii_case
        self.options = options

    def transform(self, X: Iterable[Book]) -> Floats:
        """Return the features, of shape (n_novels, n_features).

        InputError is raised if the feature set needs a cast and a book has no usable one, or if it
        needs words and the books are in several languages.
        """
        books = check_item_types(Book, X)
        params = self._build_signature_params()
        if "words" in params.feature_set.needs:
            check_single_language(books)
        if params.cast and "cast" in params.feature_set.needs:
            # Called for its validation. The casts are discarded.
            Casts(**vars(params.cast), fewest=self.fewest).transform(books)
        return compute_signatures(books, params)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Return the feature names."""
        return np.array(get_feature_names(self._build_signature_params()), dtype=object)

    def _build_signature_params(self) -> SignatureParams:
        options = dict(self.options or {})
        if self.use is not None:
            options["use"] = self.use
        cast = CastParams(self.top, self.bare_names, self.ascii_case)
        return make_signature_params(
            self.name, cast, min_names=self.fewest, options=tuple(options.items())
        )
