"""The tables that compare methods, or variants of a method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from novel_topology.classification.labels import AuthorLabels, build_author_labels
from novel_topology.corpus.grouping import Grouping
from novel_topology.evaluation.intervals import (
    compute_difference_margin,
    compute_sign_flip_p_value,
    compute_wilson_interval,
    to_percent,
)
from novel_topology.io.tables import read_json
from novel_topology.seeding import make_rng
from novel_topology.settings import Statistics
from novel_topology.types import Floats, Ints

_DIFFERENCE_COLUMNS = ["method_a", "method_b", "difference", "low", "high", "p"]


@dataclass(frozen=True)
class EvaluationSummary:
    """Both evaluations of one method. The fields are the keys of their JSON files.

    Attributes
    ----------
    novels, authors, works : list of str
        The id, author and work of each labelled novel.
    between_two : list of float
        Each novel's pairwise accuracy from 0 to 1, or NaN if it was never sampled.
    accuracy : float
        The mean accuracy over author pairs.
    predictions : int
        The number of pairwise predictions.
    among_all : list of float
        Each novel's accuracy among all authors.
    p : float
        The p-value of the permutation test among all authors.
    """

    novels: list[str]
    authors: list[str]
    works: list[str]
    between_two: list[float]
    accuracy: float
    predictions: int
    among_all: list[float]
    p: float

    @property
    def sampled_novels(self) -> pd.DataFrame:
        """The author, work and pairwise accuracy of each novel that was sampled, by id."""
        columns = {"author": self.authors, "work": self.works, "accuracy": self.between_two}
        return pd.DataFrame(columns, index=self.novels).dropna()


def read_summaries(
    pairwise_paths: Sequence[str], all_author_paths: Sequence[str]
) -> list[EvaluationSummary | None]:
    """Merge each method's two JSON files. They are empty, giving None, if it scored no novels."""
    summaries: list[EvaluationSummary | None] = []
    for pairwise_path, all_author_path in zip(pairwise_paths, all_author_paths, strict=True):
        if Path(pairwise_path).stat().st_size:
            fields = read_json(pairwise_path) | read_json(all_author_path)
            summaries.append(EvaluationSummary(**fields))
        else:
            summaries.append(None)
    return summaries


def build_comparison_table(
    labels: Sequence[Mapping[str, object]],
    summaries: Sequence[EvaluationSummary],
    statistics: Statistics,
    seed: int,
    baseline_indices: Sequence[int | None] = (),
) -> pd.DataFrame:
    """Build a table like comparison.tsv, with accuracies in percent.

    Parameters
    ----------
    labels : sequence of mapping
        The leading cells of each row. The first of them names the row.
    summaries : sequence of EvaluationSummary
        One for each row.
    statistics : Statistics
    seed : int
    baseline_indices : sequence of int or None
        For each row, the row against which its paired change is computed. The change is left
        empty for a row that is its own baseline.

    Returns
    -------
    DataFrame
    """
    rows = [
        {**label, **_compute_scores(summary, statistics.confidence)}
        for label, summary in zip(labels, summaries, strict=True)
    ]
    for index, baseline in enumerate(baseline_indices):
        if baseline is None:
            continue
        change = _compute_paired_difference(summaries[index], summaries[baseline], statistics, seed)
        cells = {
            "against": next(iter(labels[baseline].values())),
            "change": change["difference"],
            "change_low": change["low"],
            "change_high": change["high"],
            "change_p": change["p"],
        }
        rows[index] |= dict.fromkeys(cells, "") if baseline == index else cells
    return pd.DataFrame(rows, dtype=object)


def build_difference_table(
    summaries: Mapping[str, EvaluationSummary], statistics: Statistics, seed: int
) -> pd.DataFrame:
    """Build differences.tsv, with one row for each pair of methods."""
    rows = []
    for first, second in combinations(summaries, 2):
        cells = _compute_paired_difference(summaries[first], summaries[second], statistics, seed)
        rows.append({"method_a": first, "method_b": second, **cells})
    return pd.DataFrame(rows, columns=_DIFFERENCE_COLUMNS)


def compare_with_table1(accuracy: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """Join the pair accuracies of `r2018` to the paper's Table 1, and append their means."""
    pair_columns = ["author_a", "author_b"]
    computed_column = "r2018_with_known_errors"
    computed = accuracy[[*pair_columns, "accuracy"]].rename(columns={"accuracy": computed_column})
    table = published.rename(columns={"accuracy": "printed"}).merge(computed, on=pair_columns)
    means = table[["printed", computed_column]].mean().round(2)
    table.loc[len(table)] = ["Average", "", *means]
    return table.assign(difference=(table[computed_column] - table["printed"]).round(2))


def get_grouping(comparison: pd.DataFrame) -> Grouping:
    """Return the grouping in the column `group_by` of `comparison`, by default that by author."""
    columns = comparison.get("group_by", pd.Series()).dropna()
    return Grouping(columns.iloc[0]) if len(columns) else Grouping()


def _compute_scores(summary: EvaluationSummary, confidence: float) -> dict[str, float]:
    """Return the numeric cells of one row of the comparison table."""
    labeled = build_author_labels(summary.authors, summary.works)
    sampled = _label_novels(summary.sampled_novels)
    novel_accuracies = np.array(summary.among_all)

    def format_accuracy(
        name: str, accuracy: float, works: Ints, weights: Floats
    ) -> dict[str, float]:
        work_weights = np.bincount(works, weights) / weights.sum()
        low, high = compute_wilson_interval(accuracy, work_weights, confidence)
        return {
            name: to_percent(accuracy),
            f"{name}_low": to_percent(low),
            f"{name}_high": to_percent(high),
        }

    overall_accuracy = float(np.average(novel_accuracies, weights=labeled.weights))
    balanced_accuracy = float(labeled.balanced_weights @ novel_accuracies)
    return {
        **format_accuracy("pairwise", summary.accuracy, sampled.works, sampled.balanced_weights),
        **format_accuracy("all_authors", overall_accuracy, labeled.works, labeled.weights),
        **format_accuracy("balanced", balanced_accuracy, labeled.works, labeled.balanced_weights),
        "chance": to_percent(1 / len(labeled.authors)),
        "majority": to_percent(labeled.work_counts.max() / labeled.work_counts.sum()),
        "p": _round_p_value(summary.p),
        "novels": len(labeled.rows),
        "authors": len(labeled.authors),
        "predictions": summary.predictions,
        "works": len(set(summary.works)),
    }


def _compute_paired_difference(
    first: EvaluationSummary, second: EvaluationSummary, statistics: Statistics, seed: int
) -> dict[str, float]:
    """Return first minus second in mean pairwise accuracy, with statistics paired by work."""
    novels = first.sampled_novels.join(
        second.sampled_novels["accuracy"], how="inner", rsuffix="_second"
    )
    labeled = _label_novels(novels)
    novel_differences = novels["accuracy"] - novels["accuracy_second"]
    work_weights = np.bincount(labeled.works, labeled.balanced_weights).astype(float)
    weighted_sums = np.bincount(labeled.works, labeled.balanced_weights * novel_differences)
    work_differences = weighted_sums / work_weights

    difference = first.accuracy - second.accuracy
    margin = compute_difference_margin(work_differences, work_weights, statistics.confidence)
    p_value = compute_sign_flip_p_value(
        work_differences, work_weights, statistics.permutations, make_rng(seed, "differences")
    )
    return {
        "difference": to_percent(difference),
        "low": to_percent(max(difference - margin, -1)),
        "high": to_percent(min(difference + margin, 1)),
        "p": _round_p_value(p_value),
    }


def _label_novels(novels: pd.DataFrame) -> AuthorLabels:
    return build_author_labels(novels["author"].tolist(), novels["work"].tolist())


def _round_p_value(p_value: float) -> float:
    return float(f"{p_value:.3g}")
