"""Summarize each novel's cast: the paper's bars, its network as GEXF, and its entry in the page."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from novel_topology.characters.cast import Cast
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.plots.barcodes import Bar, Barcode
from novel_topology.plots.styles import sample_stratified
from novel_topology.report.cast_entry import render_cast_entry
from novel_topology.topology.character_distances import compute_cast_distances
from novel_topology.topology.networks.edges import build_network
from novel_topology.topology.networks.export import format_gexf
from novel_topology.topology.params import CharacterDistanceParams


class BookCasts(NamedTuple):
    """One book's cast of resolved characters, its cast of names as written, and its metadata."""

    characters: Cast
    bare_names: Cast
    metadata: BookMetadata


class CastSummaries(NamedTuple):
    """The result of `summarize_casts`.

    Attributes
    ----------
    bars : DataFrame
        The bars of the paper's diagram at t = 0, for each book with a usable cast.
    entries : dict of str to str
        HTML by novel id, for the books of `sample_stratified` that have any names.
    networks : dict of str to str
        GEXF by novel id, for every book.
    """

    bars: pd.DataFrame
    entries: dict[str, str]
    networks: dict[str, str]


def summarize_casts(
    novels: pd.DataFrame,
    casts: Iterable[BookCasts],
    params: CharacterDistanceParams,
    *,
    show_loops: bool,
    show_gaps: bool,
) -> CastSummaries:
    """Compute everything that the report shows of each cast, in one pass over the books.

    Parameters
    ----------
    novels : DataFrame
        From `build_novel_frame`.
    casts : iterable of BookCasts
        In the order of `novels`. It is consumed one book at a time.
    params : CharacterDistanceParams
    show_loops : bool
        Whether the paper's diagram includes dimension 1.
    show_gaps : bool
        Whether each entry has the figure of the gaps between names.

    Returns
    -------
    CastSummaries
    """
    sampled_ids = set(sample_stratified(novels)["novel"])
    bar_rows = []
    entries = {}
    networks = {}
    for novel, book in zip(novels.itertuples(), casts, strict=True):
        network = build_network(book.characters)
        networks[novel.novel] = format_gexf(network)
        _, unwarped_distances, _ = compute_cast_distances(
            book.characters, epsilon=params.epsilon, order=params.order
        )
        barcode = Barcode(book.characters.characters, unwarped_distances, with_loops=show_loops)
        if "cast" not in novel.missing_inputs:
            bar_rows += [[novel.novel, novel.author, novel.title, *bar] for bar in barcode.bars]
        if novel.novel in sampled_ids and (len(book.characters) or len(book.bare_names)):
            entries[novel.novel] = render_cast_entry(
                novel.novel,
                metadata=book.metadata,
                network=network,
                gexf=networks[novel.novel],
                barcode=barcode,
                bare_name_cast=book.bare_names if show_gaps else None,
            )
    bars = pd.DataFrame(bar_rows, columns=["novel", "author", "title", *Bar._fields])
    return CastSummaries(bars, entries, networks)
