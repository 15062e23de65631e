"""Rule `all_authors`: one method's multiclass cross-validation and permutation test."""

from pathlib import Path

from novel_topology.classification.labels import label_manifest
from novel_topology.classification.params import ModelParams
from novel_topology.evaluation import all_authors
from novel_topology.evaluation.cross_validation import compute_permutation_p_value, predict_folds
from novel_topology.evaluation.folds import make_all_author_folds
from novel_topology.frames import write_frame
from novel_topology.io.tables import write_json
from orchestration.runtime.features import StoredFeatures
from orchestration.runtime.files import write_empty_outputs


def main(
    *,
    features: StoredFeatures,
    model: ModelParams,
    iterations: int,
    folds: int,
    seed: int,
    permutations: int,
    confusion: Path,
    novels: Path,
    summary: Path,
) -> None:
    manifest, data = features.load_scored()
    if not manifest.novels:
        write_empty_outputs(confusion, novels, summary)
        return
    labels = label_manifest(manifest)
    splits = make_all_author_folds(labels, iterations=iterations, folds=folds, seed=seed)
    rates = all_authors.compute_prediction_rates(labels, predict_folds(data, model, labels, splits))
    p_value = compute_permutation_p_value(
        data, model, labels, permutations=permutations, folds=folds, seed=seed
    )
    write_frame(confusion, all_authors.build_confusion_matrix(labels, rates))
    write_frame(novels, all_authors.list_misattributions(labels, rates, manifest.novels))
    correct_rates = all_authors.get_correct_rates(labels, rates)
    write_json(summary, {"among_all": correct_rates.tolist(), "p": p_value})
