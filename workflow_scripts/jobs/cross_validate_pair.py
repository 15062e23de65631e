"""Rule `cross_validate`: every prediction for one author pair."""

from pathlib import Path

import numpy as np

from novel_topology.classification.labels import label_manifest
from novel_topology.classification.params import ModelParams
from novel_topology.evaluation.cross_validation import Predictions, predict_folds
from novel_topology.evaluation.folds import make_pair_folds
from orchestration.runtime.features import StoredFeatures


def main(
    *,
    features: StoredFeatures,
    authors: tuple[str, str],
    model: ModelParams,
    iterations: int,
    folds: int,
    seed: int,
    predictions: Path,
) -> None:
    manifest, data = features.load_scored(authors)
    labels = label_manifest(manifest)
    table = np.empty((len(Predictions._fields), 0), dtype=np.int32)
    # An author is missing if too few of their books are separate works, or have a cast.
    if len(labels.authors) == 2:
        splits = make_pair_folds(labels, iterations=iterations, folds=folds, seed=seed)
        table = np.array(predict_folds(data, model, labels, splits), dtype=np.int32)
    np.save(predictions, table)
