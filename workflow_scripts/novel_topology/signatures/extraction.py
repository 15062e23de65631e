"""Call a feature set's module with the inputs that it declares. It never receives an author."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from novel_topology.characters.cast import Cast, Character, find_cast_problem
from novel_topology.corpus.book import Book, find_cast
from novel_topology.errors import UntaggableBookError
from novel_topology.signatures.registry import FEATURE_SETS, SignatureParams, get_feature_set
from novel_topology.text.marks import find_missing_parts
from novel_topology.types import Floats, Ints


def compute_signatures(books: Iterable[Book], params: SignatureParams) -> Floats:
    """Compute one feature set for each book.

    Parameters
    ----------
    books : iterable of Book
    params : SignatureParams

    Returns
    -------
    ndarray of shape (n_books, n_features)
        NaN marks the parts that a book lacks, and those that the option `use` excludes.
    """
    # An invalid name fails here, before any book is tagged.
    _import_feature_module(params.name)
    return np.array([_compute_book_signature(book, params) for book in books])


def compute_cast_signature(cast: Cast, name: str, **options: object) -> Floats:
    """Compute the feature set `name`, which must read only the cast and the length."""
    if not get_feature_set(name).is_cast_only:
        raise ValueError(f"name is {name!r}, which needs whole books, not casts. Use Cadences.")
    return _call_signature(name, [_pad_positions(cast), cast.length], options)


def get_feature_names(params: SignatureParams) -> list[str]:
    """Return the name of each column of `compute_signatures`."""
    top = params.cast.top if params.cast else 0
    return get_signature_columns(params.name, top, **dict(params.options))


def get_signature_columns(name: str, top: int, **options: object) -> list[str]:
    """Return the name of each feature, given the cast size `top`.

    The features are numbered unless the module has a function `columns`.
    """
    module = _import_feature_module(name)
    if hasattr(module, "columns"):
        return list(module.columns(top, **options))
    if not get_feature_set(name).is_cast_only:
        raise ValueError(
            f"The feature set {name!r} needs whole books, so its module must define `columns`."
        )
    # The number of features is that of any cast's signature.
    cast = Cast([Character("", [rank, top + rank]) for rank in range(top)], 2 * top, top)
    feature_count = len(compute_cast_signature(cast, name, **options))
    return [f"{name}_{index + 1}" for index in range(feature_count)]


def find_cast_positions(
    book: Book, top: int, min_names: int, *, bare_names: bool, ascii_case: bool = False
) -> list[Ints]:
    """Return the positions of the `top` characters, or [] if the book has no usable cast."""
    try:
        cast = find_cast(book, top, bare_names=bare_names, ascii_case=ascii_case)
    except UntaggableBookError:
        return []
    if find_cast_problem(book.mentions, book.length, book.corrections, min_names):
        return []
    return [np.array(character.positions) for character in cast]


def find_optional_cast(book: Book, params: SignatureParams) -> list[Ints]:
    """Return the positions for a feature set's `cast_part`, or [] if the book lacks that part."""
    cast = params.cast
    assert cast
    top = min(cast.top, book.ner.names)
    return find_cast_positions(
        book, top, params.min_names, bare_names=cast.bare_names, ascii_case=cast.ascii_case
    )


def _compute_book_signature(book: Book, params: SignatureParams) -> Floats:
    feature_set = params.feature_set
    options = dict(params.options)
    inputs: dict[str, Any] = {
        name: getattr(book, name) for name in feature_set.inputs if name != "cast"
    }
    parts = _get_requested_parts(params)
    if "marks" in inputs:
        parts -= find_missing_parts(book.marks)

    if feature_set.cast_part:
        # A book is tagged only if its cast is requested.
        positions = find_optional_cast(book, params) if feature_set.cast_part in parts else []
        if not positions:
            parts.discard(feature_set.cast_part)
        inputs["cast"] = positions or [np.empty(0, int)]
    elif params.cast:
        inputs["cast"] = _pad_positions(find_cast(book, **vars(params.cast)))

    if feature_set.parts:
        options["use"] = parts
    return _call_signature(params.name, [inputs[name] for name in feature_set.inputs], options)


def _get_requested_parts(params: SignatureParams) -> set[str]:
    declared = params.feature_set.parts
    if not declared:
        # Without declared parts, an option `use` has whatever meaning the module gives it.
        return set()
    requested: Any = dict(params.options).get("use", declared)
    if not set(requested) <= set(declared):
        raise ValueError(f"use is {requested!r}, and must list some of {', '.join(declared)}.")
    return set(requested)


def _pad_positions(cast: Cast) -> list[Ints]:
    """Return `cast.top` arrays, of which the last are empty if the cast is smaller."""
    positions = [character.positions for character in cast] + [[]] * (cast.top - len(cast))
    return [np.array(row, dtype=np.int64) for row in positions]


def _call_signature(name: str, inputs: list[Any], options: dict[str, object]) -> Floats:
    vector = np.asarray(_import_feature_module(name).signature(*inputs, **options), dtype=float)
    if not get_feature_set(name).parts and not np.isfinite(vector).all():
        raise ValueError(f"{name}.signature returned {vector}, and must return finite numbers.")
    return vector


@cache
def _import_feature_module(name: str) -> ModuleType:
    module_name = f"{__package__}.{name}"
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        if error.name != module_name:
            raise
    else:
        if hasattr(module, "signature"):
            return module
    raise ValueError(f"name is {name!r}, and must be one of {', '.join(sorted(FEATURE_SETS))}.")
