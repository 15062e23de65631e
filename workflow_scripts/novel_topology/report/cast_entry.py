"""Render the figures of one novel's cast as HTML, each with its caption and its data."""

import numpy as np

from novel_topology.characters.cast import Cast, get_min_mentions
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.plots import cast_curves, edge_selection, layout
from novel_topology.plots.barcodes import Barcode
from novel_topology.plots.text_wrapping import wrap_text
from novel_topology.report import captions
from novel_topology.report.attachments import attach_file, attach_table
from novel_topology.report.cast_tables import build_cast_tables
from novel_topology.report.rendering import render_template
from novel_topology.topology.networks import edges
from novel_topology.topology.networks.edges import Network
from novel_topology.topology.networks.persistence import compute_network_persistence
from novel_topology.types import Floats

# Integer heights keep the paths short.
_TIMELINE_LEVELS = 9


def render_cast_entry(
    novel_id: str,
    *,
    metadata: BookMetadata,
    network: Network,
    gexf: str,
    barcode: Barcode,
    bare_name_cast: Cast | None,
) -> str:
    """Render an HTML fragment. The figure of gaps is omitted without a `bare_name_cast`."""
    cast = network.cast
    persistence = compute_network_persistence(network)
    gap_curves = cast_curves.compute_gap_curves(bare_name_cast.characters) if bare_name_cast else []
    attachments = {
        name: attach_table(f"{novel_id}_{name}.tsv", table.header, table.rows)
        for name, table in build_cast_tables(network, persistence, barcode, gap_curves).items()
    }
    attachments["network"] += attach_file(f"{novel_id}_network.gexf", gexf)
    timeline_paths = [
        _format_step_path(cast_curves.compute_timeline(character.positions, cast.length))
        for character in cast
    ]
    return render_template(
        "cast.html",
        novel_id=novel_id,
        cast=cast,
        network=network,
        persistence=persistence,
        barcode=barcode,
        gap_curves=gap_curves,
        contexts=metadata.contexts,
        unit="token" if metadata.route == "supplied" else "word",
        min_mentions=get_min_mentions(cast.length),
        timeline_paths=timeline_paths,
        timeline_levels=_TIMELINE_LEVELS,
        attachments=attachments,
        captions=captions,
        cast_curves=cast_curves,
        edge_selection=edge_selection,
        edges=edges,
        layout=layout,
        wrap_text=wrap_text,
    )


def _format_step_path(values: Floats) -> str:
    """Return the SVG path of a step function with `values` between 0 and 1.

    Heights are rounded up, so that a single mention is visible.
    """
    heights = np.ceil(_TIMELINE_LEVELS * values).astype(int)
    step_starts = np.flatnonzero(np.diff(heights, prepend=-1))
    step_widths = np.diff(step_starts, append=len(values))
    steps = "".join(
        f"V{_TIMELINE_LEVELS - height}h{width}"
        for height, width in zip(heights[step_starts], step_widths, strict=True)
    )
    return f"M0 {_TIMELINE_LEVELS}{steps}V{_TIMELINE_LEVELS}z"
