"""The curves of a cast's mention timelines and gap lengths, for both Matplotlib and the report."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from novel_topology.characters.cast import Character
from novel_topology.signatures import rhythm
from novel_topology.types import Floats, Ints

BIN_COUNT = 150
GAP_TICKS = [int(2**exponent) for exponent in rhythm.SCALES[::6]]
# The default upper limit of `GapCurve.proportions`. Only very regular gaps exceed it.
GAP_AXIS_LIMIT = 0.25


class GapCurve(NamedTuple):
    """The gap lengths of one barcode of `rhythm`, with their density at each of `rhythm.SCALES`."""

    name: str
    gap_count: int
    median: float
    """In words, or NaN if there are no gaps."""
    density: Floats

    @property
    def proportions(self) -> Floats:
        return self.density / max(self.gap_count, 1)


def count_by_bin(positions: Sequence[int], length: int) -> Ints:
    """Count the mentions in each of `BIN_COUNT` equal bins of a book of `length` words."""
    return np.bincount(np.array(positions) * BIN_COUNT // length, minlength=BIN_COUNT)


def compute_timeline(positions: Sequence[int], length: int) -> Floats:
    """Return the mention count of each bin, divided by the maximum count."""
    counts = count_by_bin(positions, length)
    return np.asarray(counts / counts.max())


def compute_gap_curves(cast: Sequence[Character]) -> list[GapCurve]:
    """Return the densities whose logarithms are the `rhythm` signature."""
    barcodes = rhythm.compute_barcodes([np.array(character.positions) for character in cast])
    curves = []
    for name in rhythm.BARCODES:
        gaps = barcodes[name]
        median = float(np.median(gaps)) if len(gaps) else math.nan
        curves.append(GapCurve(name, len(gaps), median, rhythm.compute_density(gaps)))
    return curves
