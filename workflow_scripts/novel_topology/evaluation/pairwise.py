"""The tables of the cross-validation between every two authors.

Most functions take `counts`, which is the concatenation of `count_predictions` over all pairs.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from novel_topology.classification.labels import AuthorLabels
from novel_topology.classification.neighbors import limit_neighbor_count
from novel_topology.classification.params import ClassifierParams, NeighborParams
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.evaluation.cross_validation import Predictions
from novel_topology.evaluation.intervals import compute_wilson_interval, to_percent

PREDICTION_COLUMNS = ("author_a", "author_b", "iteration", "fold", "novel", "author", "predicted")


def count_predictions(pair: AuthorLabels, predictions: Predictions) -> pd.DataFrame:
    """Aggregate one pair's predictions by novel, since a large corpus's would not fit in memory."""
    is_correct = predictions.predicted == pair.labels[predictions.novel]
    return pd.DataFrame(
        {
            "author_a": pair.authors[0],
            "author_b": pair.authors[1],
            "row": pair.rows,
            "label": pair.labels,
            "work": pair.works,
            "weight": pair.weights,
            "balanced_weight": pair.balanced_weights,
            "predictions": np.bincount(predictions.novel, minlength=len(pair.rows)),
            "correct": np.bincount(predictions.novel[is_correct], minlength=len(pair.rows)),
            "folds": predictions.fold.max() + 1,
        }
    )


def build_pair_accuracy_table(
    counts: pd.DataFrame, confidence: float, classifier: ClassifierParams | None = None
) -> pd.DataFrame:
    """Build accuracy.tsv: each pair's accuracy in percent, its interval and its sample sizes.

    The column `neighbors` is empty unless `classifier` is a `NeighborParams`.
    """
    accuracies = _compute_pair_accuracies(counts)
    rows = []
    for (author_a, author_b), pair_counts in counts.groupby(["author_a", "author_b"], sort=False):
        accuracy = accuracies[author_a, author_b]
        work_weights = pair_counts.groupby("work")["balanced_weight"].sum().to_numpy()
        low, high = compute_wilson_interval(accuracy, work_weights, confidence)
        novel_counts = np.bincount(pair_counts["label"])
        work_counts = np.bincount(pair_counts["label"], pair_counts["weight"]).round().astype(int)
        neighbors: int | str = ""
        if isinstance(classifier, NeighborParams):
            neighbors = limit_neighbor_count(classifier.count, work_counts.min())
        rows.append(
            {
                "author_a": author_a,
                "author_b": author_b,
                "accuracy": to_percent(accuracy),
                "low": to_percent(low),
                "high": to_percent(high),
                "novels_a": novel_counts[0],
                "novels_b": novel_counts[1],
                "predictions": pair_counts["predictions"].sum(),
                "folds": pair_counts["folds"].max(),
                "neighbors": neighbors,
                "works_a": work_counts[0],
                "works_b": work_counts[1],
            }
        )
    return pd.DataFrame(rows)


def build_symmetric_matrix(pair_values: pd.Series, authors: Sequence[str]) -> pd.DataFrame:
    """Arrange a Series indexed by author pairs as a symmetric matrix, with NaN on the diagonal."""
    triangle = pair_values.unstack().reindex(index=authors, columns=authors)
    return triangle.fillna(triangle.T)


def build_table1(counts: pd.DataFrame, labeled: AuthorLabels) -> pd.DataFrame:
    """Arrange the accuracies like the paper's Table 1. The last cell is the mean over all pairs."""
    table = build_symmetric_matrix(_compute_pair_accuracies(counts), labeled.authors)
    novel_counts = zip(labeled.authors, np.bincount(labeled.labels), strict=True)
    table.index = table.columns = [f"{author} ({count})" for author, count in novel_counts]
    table["Average"] = table.mean(axis=1)
    table.loc["Average"] = table.mean()
    return table.map(to_percent).rename_axis("author").reset_index()


def build_novel_table(novels: Sequence[ManifestEntry]) -> pd.DataFrame:
    """Return the leading columns of a table of novels: `novel`, `author` and `title`."""
    rows = [(novel.id, novel.author, novel.title) for novel in novels]
    return pd.DataFrame(rows, columns=["novel", "author", "title"])


def build_novel_accuracy_table(
    counts: pd.DataFrame, novels: Sequence[ManifestEntry]
) -> pd.DataFrame:
    """Return each labelled novel's accuracy in percent, which is NaN if it was never sampled."""
    totals = counts.groupby("row")[["predictions", "correct"]].sum()
    totals["accuracy"] = (totals["correct"] / totals["predictions"]).map(to_percent)
    return build_novel_table(novels).join(totals, how="inner")


def summarize_pairwise(counts: pd.DataFrame, novels: Sequence[ManifestEntry]) -> dict[str, object]:
    """Return the pairwise fields of an `EvaluationSummary`.

    A novel's accuracy is the mean over the pairs that include its author.
    """
    accuracies = (counts["correct"] / counts["predictions"]).groupby(counts["row"]).mean()
    labeled_novels = [novels[row] for row in accuracies.index]
    return {
        "novels": [novel.id for novel in labeled_novels],
        "authors": [novel.author for novel in labeled_novels],
        "works": [novel.work for novel in labeled_novels],
        "between_two": accuracies.tolist(),
        "accuracy": float(_compute_pair_accuracies(counts).mean()),
        "predictions": int(counts["predictions"].sum()),
    }


def iter_prediction_rows(
    novels: Sequence[ManifestEntry], pair: AuthorLabels, predictions: Predictions
) -> Iterator[Sequence[object]]:
    """Yield the `PREDICTION_COLUMNS` of each prediction. Iterations and folds count from 1."""
    novel_cells = [(novels[row].id, novels[row].author) for row in pair.rows]
    for iteration, fold, novel, predicted in np.transpose(predictions).tolist():
        yield *pair.authors, iteration + 1, fold + 1, *novel_cells[novel], pair.authors[predicted]


def _compute_pair_accuracies(counts: pd.DataFrame) -> pd.Series:
    """Return each pair's accuracy from 0 to 1, in which every work has the same weight."""
    weighted = counts[["predictions", "correct"]].mul(counts["weight"], axis=0)
    totals = weighted.groupby([counts["author_a"], counts["author_b"]], sort=False).sum()
    return totals["correct"] / totals["predictions"]
