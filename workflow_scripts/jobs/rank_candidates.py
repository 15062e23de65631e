"""Rule `attribute`: write attribution.tsv."""

from pathlib import Path

from novel_topology.classification.params import ModelParams
from novel_topology.evaluation.attribution import rank_candidates
from novel_topology.frames import read_frame, write_frame
from orchestration.runtime.features import StoredFeatures


def main(
    *,
    models: dict[str, ModelParams],
    features: dict[str, StoredFeatures] | None = None,
    comparison: Path,
    attribution: Path,
) -> None:
    scores = read_frame(comparison)
    methods = {
        name: (*stored.load_scored(), models[name])
        for name, stored in (features or {}).items()
        if name in set(scores["method"])
    }
    write_frame(attribution, rank_candidates(methods, scores))
