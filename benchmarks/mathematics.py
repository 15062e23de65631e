"""Time the distance matrix and cross-validation against loops over GUDHI and scikit-learn."""

from functools import partial
from itertools import combinations

import numpy as np
from gudhi import hera, wasserstein
from sklearn.neighbors import KNeighborsClassifier

from markdown_tables import COMPARISON_HEADER, format_comparison, print_table
from novel_topology.characters.cast import make_cast
from novel_topology.characters.pretagged import read_pretagged
from novel_topology.classification.batched import FeatureData
from novel_topology.classification.labels import build_author_labels
from novel_topology.classification.params import ModelParams, NeighborParams
from novel_topology.evaluation.cross_validation import predict_folds
from novel_topology.evaluation.folds import make_pair_folds
from novel_topology.topology.equations import cast_distances, distance_matrix, persistence
from reference_data import get_data_directory
from timing import get_cpu_time, time_call

CAST_SIZE = 10
LARGE_CAST_SIZE = 50
TOLERANCE = 1e-12
ITERATIONS = 250
NEIGHBORS = NeighborParams(count=5, power=2)
# A mention table's name starts with its author's initials.
AUTHOR_PAIRS = (("ja", "mt"), ("ez", "ws"))


def compute_diagrams(paths, cast_size):
    diagrams = []
    for path in paths:
        mentions, length = read_pretagged(path)
        cast = make_cast(mentions, length, top=cast_size, bare_names=True)
        diagrams.append(persistence(cast_distances(cast)))
    return diagrams


def compute_baseline_matrix(diagrams, compute_distance):
    """Compute Eq. 4 with one call of `compute_distance` for each pair, offset and dimension."""
    matrix = np.zeros((len(diagrams), len(diagrams)))
    for row, column in combinations(range(len(diagrams)), 2):
        terms = []
        for first, second in zip(diagrams[row].points, diagrams[column].points, strict=True):
            distances = [
                compute_distance(first_points, second_points, order=1, internal_p=np.inf)
                for first_points, second_points in zip(first, second, strict=True)
            ]
            terms.append(sum(distances))
        matrix[row, column] = matrix[column, row] = np.linalg.norm(terms)
    return matrix


def predict_baseline_folds(matrix, labeled, fold_groups):
    """Compute the result of `predict_folds` with one scikit-learn classifier for each fold."""
    matrix = matrix[np.ix_(labeled.rows, labeled.rows)]
    predictions = []
    for folds in fold_groups:
        for train, test, iteration, fold in zip(*folds, strict=True):
            classifier = KNeighborsClassifier(
                NEIGHBORS.count,
                metric="precomputed",
                weights=lambda distances: 1 / distances**NEIGHBORS.power,
            )
            classifier.fit(matrix[np.ix_(train, train)], labeled.labels[train])
            labels = classifier.predict(matrix[np.ix_(test, train)])
            for novel, label in zip(test, labels, strict=True):
                predictions.append((iteration, fold, novel, label))
    return np.transpose(sorted(predictions))


def benchmark_matrix(paths, cast_size, *, include_hera):
    """Return the rows of the comparison, and the distance matrix."""
    diagrams = compute_diagrams(paths, cast_size)
    task = f"Distance matrix, {len(diagrams)} novels, casts of {cast_size}"
    seconds, matrix = time_call(
        lambda: distance_matrix(diagrams, order=1), repeats=3, clock=get_cpu_time
    )
    exact_seconds, expected = time_call(
        lambda: compute_baseline_matrix(diagrams, wasserstein.wasserstein_distance),
        clock=get_cpu_time,
    )
    assert np.abs(matrix - expected).max() < TOLERANCE
    rows = [format_comparison(task, seconds, "`gudhi.wasserstein` loop", exact_seconds)]
    if include_hera:
        hera_seconds, _ = time_call(
            lambda: compute_baseline_matrix(diagrams, hera.wasserstein_distance), clock=get_cpu_time
        )
        rows.append(
            format_comparison(task, seconds, "`gudhi.hera` loop (approximate)", hera_seconds)
        )
    return rows, matrix


def benchmark_cross_validation(matrix, labeled):
    """Return one row of the comparison. Both times include drawing the folds."""
    make_folds = partial(make_pair_folds, labeled, iterations=ITERATIONS, folds=10, seed=0)
    seconds, predictions = time_call(
        lambda: predict_folds(FeatureData(matrix), ModelParams(NEIGHBORS), labeled, make_folds()),
        repeats=3,
    )
    baseline_seconds, expected = time_call(
        lambda: predict_baseline_folds(matrix, labeled, make_folds())
    )
    assert np.array_equal(predictions, expected)
    first_count, second_count = labeled.work_counts
    task = f"{NEIGHBORS.count}-NN, {ITERATIONS} iterations, {first_count} and {second_count} novels"
    return format_comparison(task, seconds, "scikit-learn loop", baseline_seconds)


def main():
    paths = sorted((get_data_directory() / "corenlp2018/Raw.Index").iterdir())
    # This table is a duplicate of Bleak House, and Hera hangs on equal diagrams.
    paths = [path for path in paths if not path.name.startswith("cd.David")]
    rows, matrix = benchmark_matrix(paths, CAST_SIZE, include_hera=True)
    large_cast_rows, _ = benchmark_matrix(paths, LARGE_CAST_SIZE, include_hera=False)
    rows += large_cast_rows
    authors = [path.name[:2] for path in paths]
    for pair in AUTHOR_PAIRS:
        rows.append(benchmark_cross_validation(matrix, build_author_labels(authors, subset=pair)))
    print_table(COMPARISON_HEADER, rows)
