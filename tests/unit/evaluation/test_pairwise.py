import numpy as np
import pandas as pd
import pytest

from novel_topology.classification.labels import build_author_labels
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.evaluation import pairwise
from novel_topology.evaluation.cross_validation import Predictions

AUTHORS = ["Zola", "Émile", "", "Ann"]
NOVELS = [ManifestEntry(f"n{index}", author, "") for index, author in enumerate(AUTHORS)]
PREDICTED_LABELS = {
    ("Ann", "Émile"): [1, 0, 1, 0],
    ("Ann", "Zola"): [1, 0, 0, 0],
    ("Émile", "Zola"): [0, 0, 0, 0],
}


@pytest.fixture
def counts():
    """The counts of two iterations, each of which tests both novels of a pair."""
    tables = []
    for pair_authors, labels in PREDICTED_LABELS.items():
        predictions = Predictions(
            iteration=np.array([0, 0, 1, 1]),
            fold=np.array([0, 1, 0, 1]),
            novel=np.array([0, 1, 0, 1]),
            predicted=np.array(labels),
        )
        pair = build_author_labels(AUTHORS, subset=pair_authors)
        tables.append(pairwise.count_predictions(pair, predictions))
    return pd.concat(tables, ignore_index=True)


def test_build_table1_is_symmetric_with_averages(counts):
    table = pairwise.build_table1(counts, build_author_labels(AUTHORS))
    assert list(table) == ["author", "Ann (1)", "Émile (1)", "Zola (1)", "Average"]
    assert table.to_numpy(object, na_value="").tolist() == [
        ["Ann (1)", "", 100, 75, 87.5],
        ["Émile (1)", 100, "", 50, 75],
        ["Zola (1)", 75, 50, "", 62.5],
        ["Average", 87.5, 75, 62.5, 75],
    ]


def test_build_novel_accuracy_table_omits_unlabeled_novel(counts):
    table = pairwise.build_novel_accuracy_table(counts, NOVELS)
    assert table.set_index("novel")["accuracy"].to_dict() == {"n0": 25, "n1": 100, "n3": 100}


def test_summarize_pairwise_averages_each_novel_over_its_pairs(counts):
    assert pairwise.summarize_pairwise(counts, NOVELS)["between_two"] == [0.25, 1, 1]
