from scipy.spatial.distance import cdist

from novel_topology.characters.cast import Character
from novel_topology.plots.barcodes import Barcode


def test_barcode_labels_bars_with_their_characters():
    points = [(0, 0), (1, 0), (1.1, 1.2), (0, 1.4), (9, 0)]
    cast = [Character(name, [1, 2]) for name in ("Ann", "Bo", "Cy", "Di", "Far")]
    barcode = Barcode(cast, cdist(points, points), with_loops=True)
    assert [(bar.name, bar.characters, bar.cause) for bar in barcode.bars] == [
        ("1", "Bo joins Ann", ""),
        ("2", "Di joins Cy", ""),
        ("3", "Cy and Di join Ann and Bo", "closest: Bo – Cy"),
        ("4", "Far joins Ann, Bo, Cy and Di", "closest: Cy – Far"),
        ("A", "Ann → Bo → Cy → Di → Ann", "closed by Ann – Di; filled by Ann – Cy"),
    ]
    assert len(Barcode(cast, barcode.distances, with_loops=False).bars) == 4
