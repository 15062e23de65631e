"""Base classes of the transformers whose input is one Python object per novel."""

from collections.abc import Iterable
from typing import Any, Self

import pandas as pd
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin


def check_item_types[T](item_type: type[T], X: Iterable[object]) -> list[T]:
    """Return `X` as a list, or raise TypeError if an item is not an `item_type`."""
    items = []
    for item in X:
        if not isinstance(item, item_type):
            raise TypeError(
                f"Expected a sequence of {item_type.__name__} objects as X, and got {item!r:.60}."
            )
        items.append(item)
    return items


class SequenceTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A transformer of a sequence with one object per novel, instead of a numeric array."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


class StatelessTransformer(SequenceTransformer):
    """A transformer of each novel independently, which can be applied once before all folds."""

    def fit(self, X: object, y: object = None) -> Self:
        """Return the transformer, which has nothing to fit."""
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class ObjectTransformer(StatelessTransformer):
    """A transformer to one Python object per novel, which scikit-learn cannot wrap in a DataFrame.

    Subclasses must pass `auto_wrap_output_keys=None`, which is not inherited.
    """

    def set_output(self, *, transform: str | None = None) -> Self:
        """Set the output container. With "pandas", a Series gives a Series with the same index."""
        if transform:
            # `clone` copies the attribute of this name.
            self._sklearn_output_config = {"transform": transform}
        return self

    def _wrap_output[T](self, values: list[T], X: object) -> list[T]:
        config = getattr(self, "_sklearn_output_config", {})
        container = config.get("transform") or get_config()["transform_output"]
        if container == "pandas" and isinstance(X, pd.Series):
            # Without the index, a FeatureUnion would misalign the rows of its transformers.
            return pd.Series(values, X.index, dtype=object)  # type: ignore[no-any-return]
        return values
