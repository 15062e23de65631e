"""Rank the candidate authors of unlabelled books."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from novel_topology.classification.batched import BatchedClassifier, FeatureData
from novel_topology.classification.labels import AuthorLabels, build_author_labels, factorize_keys
from novel_topology.classification.neighbors import find_nearest
from novel_topology.classification.params import ModelParams
from novel_topology.corpus.manifest import CorpusManifest, ManifestEntry
from novel_topology.evaluation.intervals import to_percent
from novel_topology.types import Floats, Ints

_COLUMNS = ["novel", "title", "method", "rank", "author", "support", "nearest_novels"]
# The columns that are copied from comparison.tsv, and their names in attribution.tsv.
_RELIABILITY_COLUMNS = {
    "balanced": "method_accuracy",
    "balanced_low": "method_low",
    "balanced_high": "method_high",
    "chance": "chance",
    "description": "note",
}
_CLOSED_SET_NOTE = (
    ". The answer is always one of the candidates, even if none of them wrote the book."
)
_NEAREST_NOVEL_COUNT = 3
# In place of a work's index, where no labelled book belongs to the work.
_NO_WORK = -1


class _Attribution(NamedTuple):
    novel: ManifestEntry
    candidates: list[tuple[str, float]]
    """Each author with their support, from the best to the worst."""
    nearest_novels: list[ManifestEntry]


def rank_candidates(
    methods: Mapping[str, tuple[CorpusManifest, FeatureData, ModelParams]], comparison: pd.DataFrame
) -> pd.DataFrame:
    """Build attribution.tsv.

    Each book is predicted from the labelled books of all other works.

    Parameters
    ----------
    methods : mapping
        By method name: its labelled and unlabelled novels, their features, and its parameters.
    comparison : DataFrame
        The table of comparison.tsv, from which each method's accuracy is copied.

    Returns
    -------
    DataFrame
        One row for each unlabelled book, method and candidate. Candidates with equal support are
        ranked by the distance to their nearest book.
    """
    rows = []
    for method, (manifest, data, model) in methods.items():
        for novel, candidates, nearest_novels in _attribute_novels(manifest.novels, data, model):
            nearest = "; ".join(f"{other.title} ({other.author})" for other in nearest_novels)
            for rank, (author, support) in enumerate(candidates, start=1):
                percentage = to_percent(support)
                rows.append((novel.id, novel.title, method, rank, author, percentage, nearest))

    scores = comparison.set_index("method")
    reliability = scores.reindex(columns=list(_RELIABILITY_COLUMNS), fill_value="")
    reliability = reliability.rename(columns=_RELIABILITY_COLUMNS)
    reliability["note"] += _CLOSED_SET_NOTE
    table = pd.DataFrame(rows, columns=_COLUMNS).join(reliability, on="method")
    return table.sort_values("novel", kind="stable")


def _attribute_novels(
    novels: Sequence[ManifestEntry], data: FeatureData, model: ModelParams
) -> Iterator[_Attribution]:
    works = factorize_keys(novel.work for novel in novels)
    labeled = build_author_labels([novel.author for novel in novels], works.tolist())
    for (held_out_work, _), test_rows in _group_unlabeled_rows(labeled, works, data).items():
        is_train = works[labeled.rows] != held_out_work
        train_rows = labeled.rows[is_train]
        labels = labeled.labels[is_train]
        rows = np.append(train_rows, test_rows)
        train, test = np.split(np.arange(len(rows)), [len(train_rows)])

        classifier = BatchedClassifier(data, model.features, rows, [train[None]])
        compute_support = classifier.fit(
            model.classifier, train[None], test[None], labeled.work_counts
        )
        supports = compute_support(labels[None])[0]
        distance_rows = classifier.compute_distances(train)[np.ix_(test, train)]
        for row, support, distances in zip(test_rows, supports, distance_rows, strict=True):
            ranking = _rank_labels(support, distances, labels)
            candidates = [(labeled.authors[label], support[label]) for label in ranking]
            nearest_rows = train_rows[find_nearest(distances, _NEAREST_NOVEL_COUNT)]
            yield _Attribution(novels[row], candidates, [novels[other] for other in nearest_rows])


def _group_unlabeled_rows(
    labeled: AuthorLabels, works: Ints, data: FeatureData
) -> dict[tuple[int, bytes], list[int]]:
    """Group the books that can share a fit, by the work to hold out and their missing features.

    A fit uses only the features that all its books have, so one book's missing features would
    otherwise be dropped for the others too.
    """
    labeled_works = set(works[labeled.rows].tolist())
    groups = defaultdict(list)
    for row in np.setdiff1d(np.arange(len(works)), labeled.rows).tolist():
        work = int(works[row])
        held_out_work = work if work in labeled_works else _NO_WORK
        nan_pattern = b"" if data.signatures is None else np.isnan(data.signatures[row]).tobytes()
        groups[held_out_work, nan_pattern].append(row)
    return groups


def _rank_labels(support: Floats, distances: Floats, labels: Ints) -> Ints:
    """Sort the labels by descending support, and then by the distance to their nearest book."""
    min_distances = [distances[labels == label].min() for label in range(len(support))]
    return np.asarray(np.lexsort((min_distances, -support)))
