"""The tables of the multiclass cross-validation among all authors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from novel_topology.classification.labels import AuthorLabels
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.evaluation.cross_validation import Predictions
from novel_topology.evaluation.intervals import to_percent
from novel_topology.evaluation.pairwise import build_novel_table
from novel_topology.types import Floats


def compute_prediction_rates(labeled: AuthorLabels, predictions: Predictions) -> Floats:
    """Return the proportion of each novel's predictions by author, as (n_novels, n_authors)."""
    counts = np.zeros((len(labeled.rows), len(labeled.authors)))
    np.add.at(counts, (predictions.novel, predictions.predicted), 1)
    rates: Floats = counts / counts.sum(axis=1, keepdims=True)
    return rates


def get_correct_rates(labeled: AuthorLabels, rates: Floats) -> Floats:
    """Return each novel's prediction rate for its true author."""
    return rates[np.arange(len(rates)), labeled.labels]


def build_confusion_matrix(labeled: AuthorLabels, rates: Floats) -> pd.DataFrame:
    """Return, for each true author, the percentage of their works predicted as each author."""
    weighted_rates = pd.DataFrame(rates * labeled.weights[:, None])
    proportions = weighted_rates.groupby(labeled.labels).sum().div(labeled.work_counts, axis=0)
    table = proportions.map(to_percent).set_axis(labeled.authors, axis=1)
    table.insert(0, "author", labeled.authors, allow_duplicates=True)
    return table


def list_misattributions(
    labeled: AuthorLabels, rates: Floats, novels: Sequence[ManifestEntry]
) -> pd.DataFrame:
    """Return each labelled novel's accuracy, and its most frequent wrong prediction or ""."""
    is_true_author = np.arange(len(labeled.authors)) == labeled.labels[:, None]
    error_rates = np.where(is_true_author, 0, rates)
    top_errors = np.array(labeled.authors)[error_rates.argmax(axis=1)]
    table = build_novel_table(novels).iloc[labeled.rows]
    return table.assign(
        accuracy=[to_percent(rate) for rate in get_correct_rates(labeled, rates)],
        mistaken_for=np.where(error_rates.any(axis=1), top_errors, ""),
    )
