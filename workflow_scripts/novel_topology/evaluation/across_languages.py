"""Attribute each book by training on other works in other languages."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from novel_topology.classification.batched import BatchedClassifier, FeatureData
from novel_topology.classification.labels import build_author_labels, factorize_keys
from novel_topology.classification.params import ModelParams
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.evaluation.intervals import compute_wilson_interval, to_percent

BOOK_COLUMNS = ["novel", "author", "title", "work", "language", "predicted", "candidates"]
SCORE_COLUMNS = ["method", "accuracy", "low", "high", "chance", "right", "novels"]


def attribute_across_languages(
    novels: Sequence[ManifestEntry], data: FeatureData, model: ModelParams
) -> pd.DataFrame:
    """Predict each labelled book's author without its language or its translations.

    Parameters
    ----------
    novels : sequence of ManifestEntry
        Those without an author or a language are ignored.
    data : FeatureData
        One row for each of `novels`. It must have no word counts.
    model : ModelParams

    Returns
    -------
    DataFrame with `BOOK_COLUMNS`
        One row for each book whose training set has its author and at least one other.
    """
    if data.words is not None:
        raise ValueError("data has word counts, which are not comparable across languages.")
    authors = [novel.author if novel.language else "" for novel in novels]
    labeled = build_author_labels(authors, [novel.work for novel in novels])
    books = [novels[row] for row in labeled.rows]
    languages = factorize_keys(book.language for book in books)
    if len(set(languages)) < 2:
        return pd.DataFrame([], columns=BOOK_COLUMNS)

    classifier = BatchedClassifier(data, model.features, labeled.rows, [])
    rows = {}
    for language, work in sorted(set(zip(languages, labeled.works, strict=True))):
        train = np.flatnonzero((languages != language) & (labeled.works != work))
        train_labels = labeled.labels[train]
        class_sizes = np.bincount(train_labels, minlength=len(labeled.authors))
        candidate_count = np.count_nonzero(class_sizes)
        is_held_out = (languages == language) & (labeled.works == work)
        test = np.flatnonzero(is_held_out & (class_sizes[labeled.labels] > 0))
        if not len(test) or candidate_count < 2:
            continue
        # As in cross-validation, an author's number of works includes the one held out.
        work_counts = np.maximum(class_sizes, 1) + 1
        compute_support = classifier.fit(model.classifier, train[None], test[None], work_counts)
        predicted_labels = compute_support(train_labels[None])[0].argmax(axis=1)
        for index, label in zip(test, predicted_labels, strict=True):
            book = books[index]
            metadata = book.id, book.author, book.title, book.work, book.language
            rows[index] = (*metadata, labeled.authors[label], candidate_count)
    return pd.DataFrame([rows[index] for index in sorted(rows)], columns=BOOK_COLUMNS)


def score_across_languages(tables: Mapping[str, pd.DataFrame], confidence: float) -> pd.DataFrame:
    """Summarize each method's non-empty result of `attribute_across_languages`, in percent.

    The interval counts a book and its translations as one observation.
    """
    rows = []
    for method, table in tables.items():
        if table.empty:
            continue
        is_correct = table["author"] == table["predicted"]
        accuracy = is_correct.mean()
        work_weights = table["work"].value_counts(normalize=True).to_numpy()
        low, high = compute_wilson_interval(accuracy, work_weights, confidence)
        chance = (1 / table["candidates"]).mean()
        percentages = [to_percent(value) for value in (accuracy, low, high, chance)]
        rows.append((method, *percentages, is_correct.sum(), len(table)))
    return pd.DataFrame(rows, columns=SCORE_COLUMNS)
