"""The gaps between mentions: the dimension 0 persistence of their positions on a line.

Two adjacent points merge when the filtration value reaches the gap between them. The finite bars
are therefore those gaps, and no complex has to be built.
"""

from collections.abc import Sequence

import numpy as np

from novel_topology.types import Floats, Ints

BARCODES = ("repeat", "handover", "return")
# The base 2 logarithms of bar lengths from 1 to 4,096 words.
SCALES = np.arange(0, 12.5, 0.5)
# The standard deviation of the smoothing kernel, in octaves.
_BANDWIDTH = 0.35


def signature(cast: Sequence[Ints], length: int, *, use: Sequence[str] = BARCODES) -> Floats:
    """Compute the logarithm of each barcode's density, relative to the cast's number of bars.

    A pseudo-count of one bar at every scale keeps the logarithm finite. As a side effect, the
    scales at which a novel has no bars encode its number of bars.

    Parameters
    ----------
    cast : sequence of ndarray
        Each character's sorted positions.
    length : int
        Unused.
    use : sequence of str
        Keys of the result of `compute_barcodes`.

    Returns
    -------
    ndarray of shape (len(use) * len(SCALES),)
    """
    barcodes = compute_barcodes(cast)
    densities = np.concatenate([compute_density(barcodes[name]) for name in use])
    return np.log((densities + 1) / max(len(barcodes["cast"]), 1))


def columns(top: int, *, use: Sequence[str] = BARCODES) -> list[str]:
    """Name each feature by its barcode and bar length."""
    return [column for name in use for column in name_scales(name, SCALES)]


def compute_barcodes(cast: Sequence[Ints]) -> dict[str, Ints]:
    """Compute the bar lengths in words, given each character's sorted positions.

    "cast" is the barcode of all mentions together. Its bars are split into "repeat", between two
    mentions of the same character, and "handover", between different characters. "return" pools
    the barcodes of the individual characters: the gaps between each one's consecutive mentions.
    """
    positions = np.concatenate(cast)
    order = np.argsort(positions, kind="stable")
    characters = np.repeat(np.arange(len(cast)), [len(mentions) for mentions in cast])[order]
    bars = np.diff(positions[order])
    is_repeat = characters[1:] == characters[:-1]
    return {
        "cast": bars,
        "repeat": bars[is_repeat],
        "handover": bars[~is_repeat],
        "return": np.concatenate([np.diff(mentions) for mentions in cast]),
    }


def compute_density(bars: Ints, scales: Floats = SCALES, bandwidth: float = _BANDWIDTH) -> Floats:
    """Return a histogram of log2(`bars`) at `scales`, smoothed with a Gaussian kernel.

    Lengths are clipped to the range from 1 to 2 ** scales[-1]. The result sums to `len(bars)`.
    """
    lengths, counts = np.unique(np.clip(bars, 1, 2 ** scales[-1]), return_counts=True)
    kernel = np.exp(-0.5 * ((np.log2(lengths)[:, None] - scales) / bandwidth) ** 2)
    return np.asarray(counts @ (kernel / kernel.sum(axis=1, keepdims=True)))


def name_scales(barcode: str, scales: Floats) -> list[str]:
    """Return a column name for each scale, as in `handover_2.8` and `handover_16`."""
    lengths = [round(length, 1 if length < 10 else 0) for length in 2**scales]
    return [f"{barcode.replace(' ', '_')}_{length:g}" for length in lengths]
