"""The data behind each figure of a novel's entry, as tables for download."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.characters.cast import Cast
from novel_topology.io.tables import Rows
from novel_topology.plots.barcodes import Bar, Barcode
from novel_topology.plots.cast_curves import BIN_COUNT, GapCurve, count_by_bin
from novel_topology.plots.edge_selection import select_tracked_edges
from novel_topology.plots.layout import label_cycles
from novel_topology.signatures.rhythm import SCALES
from novel_topology.topology.networks.edges import DEFAULT_PART_COUNT, Network
from novel_topology.topology.networks.persistence import NetworkPersistence

_WEIGHT_DECIMALS = 4
_PART_WEIGHT_DECIMALS = 3
_DENSITY_DECIMALS = 2


class Table(NamedTuple):
    """The contents of a TSV file."""

    header: Sequence[str | int]
    rows: Rows


def build_cast_tables(
    network: Network,
    persistence: NetworkPersistence,
    barcode: Barcode,
    gap_curves: Sequence[GapCurve],
) -> dict[str, Table]:
    """Return the table of each figure, by the figure's name."""
    return {
        "cast": _build_timeline_table(network.cast),
        "network": _build_edge_table(network),
        "circles": _build_persistence_table(persistence),
        "ties": _build_part_weight_table(network),
        "paper-diagram": Table(Bar._fields, barcode.bars),
        "gaps": _build_gap_table(gap_curves),
    }


def _round_weight(weight: float) -> float:
    return round(weight, _WEIGHT_DECIMALS)


def _build_timeline_table(cast: Cast) -> Table:
    rows = [
        (character.name, len(character.positions), *count_by_bin(character.positions, cast.length))
        for character in cast
    ]
    return Table(["character", "mentions", *range(1, BIN_COUNT + 1)], rows)


def _build_edge_table(network: Network) -> Table:
    rows = [
        (
            edge.first,
            edge.second,
            _round_weight(edge.weight),
            edge.cooccurrence_count,
            edge.mention_count,
            edge.passage_count,
            _round_weight(edge.expected_weight),
        )
        for edge in network.edges.values()
    ]
    header = ["first", "second", "strength", "together", "mentions", "passages", "chance"]
    return Table(header, rows)


def _build_persistence_table(persistence: NetworkPersistence) -> Table:
    """List the merges, the components that never merge, and the loops."""
    rows: list[tuple[object, ...]] = []
    for number, merge in enumerate(persistence.merges, start=1):
        members = " | ".join(", ".join(component) for component in merge.components)
        rows.append((number, 0, 1, _round_weight(merge.weight), members, " – ".join(merge.pair)))
    for component in persistence.components:
        rows.append(("", 0, 1, 0, ", ".join(component), ""))
    for letter, loop in label_cycles(persistence):
        birth, death = _round_weight(loop.birth), _round_weight(loop.death)
        rows.append((letter, 1, birth, death, " → ".join(loop.cycle), " – ".join(loop.closed_by)))
    return Table(["name", "dimension", "birth", "death", "characters", "tie"], rows)


def _build_part_weight_table(network: Network) -> Table:
    rows = [
        (*edge.pair, *np.round(edge.compute_weights_by_part(), _PART_WEIGHT_DECIMALS).tolist())
        for edge in select_tracked_edges(network)
    ]
    return Table(["first", "second", *range(1, DEFAULT_PART_COUNT + 1)], rows)


def _build_gap_table(curves: Sequence[GapCurve]) -> Table:
    columns = [2**SCALES, *(curve.density for curve in curves)]
    rows = np.round(columns, _DENSITY_DECIMALS).T.tolist()
    return Table(["length", *(curve.name for curve in curves)], rows)
