"""Rule `accuracy`: one method's tables over all author pairs."""

from pathlib import Path

import numpy as np
import pandas as pd

from novel_topology.classification.labels import label_manifest
from novel_topology.classification.params import ClassifierParams
from novel_topology.corpus.manifest import read_manifest
from novel_topology.evaluation import pairwise
from novel_topology.evaluation.cross_validation import Predictions
from novel_topology.frames import write_frame
from novel_topology.io.tables import open_compressed_table, write_json
from novel_topology.progress import track_progress
from orchestration.runtime.files import write_empty_outputs


def main(
    *,
    pair_predictions: list[Path],
    manifest: Path,
    author_pairs: list[tuple[str, str]],
    needs: list[str],
    classifier: ClassifierParams,
    confidence: float,
    accuracy: Path,
    table: Path,
    novels: Path,
    predictions: Path,
    summary: Path,
) -> None:
    scored = read_manifest(manifest).select_scored(needs)
    if not scored.novels:
        write_empty_outputs(accuracy, table, novels, predictions, summary)
        return
    pair_counts = []
    with open_compressed_table(predictions, pairwise.PREDICTION_COLUMNS) as write_rows:
        pairs = zip(track_progress(author_pairs, "Pairs"), pair_predictions, strict=True)
        for authors, path in pairs:
            labels = label_manifest(scored, authors)
            predicted = Predictions(*np.load(path))
            if len(predicted.novel):
                pair_counts.append(pairwise.count_predictions(labels, predicted))
                write_rows(pairwise.iter_prediction_rows(scored.novels, labels, predicted))
    counts = pd.concat(pair_counts, ignore_index=True)
    write_frame(accuracy, pairwise.build_pair_accuracy_table(counts, confidence, classifier))
    write_frame(table, pairwise.build_table1(counts, label_manifest(scored)))
    write_frame(novels, pairwise.build_novel_accuracy_table(counts, scored.novels))
    write_json(summary, pairwise.summarize_pairwise(counts, scored.novels))
