"""Rule `novel_distances`: one method's distances between all novels."""

from pathlib import Path

import numpy as np

from novel_topology.classification.batched import compute_novel_distances
from novel_topology.classification.params import FeatureParams
from novel_topology.io.tables import write_table
from orchestration.runtime.features import StoredFeatures
from orchestration.runtime.files import write_empty_outputs


def main(*, features: StoredFeatures, params: FeatureParams, distances: Path) -> None:
    manifest, data = features.load_measurable()
    if not manifest.novels:
        write_empty_outputs(distances)
        return
    train = np.flatnonzero(
        [bool(novel.group) and not novel.exclusion_reason for novel in manifest.novels]
    )
    matrix = compute_novel_distances(data, params, len(manifest.ids), train)
    rows = ([novel_id, *row.tolist()] for novel_id, row in zip(manifest.ids, matrix, strict=True))
    write_table(distances, ["novel", *manifest.ids], rows)
