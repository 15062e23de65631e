"""The results of a finished run, with the selections of them that the report shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from novel_topology.corpus.grouping import Grouping
from novel_topology.corpus.manifest import CorpusManifest, ManifestEntry, explain_skipped_evaluation
from novel_topology.evaluation.comparison import get_grouping
from novel_topology.methods import (
    METHODS,
    Method,
    PipelineSpec,
    build_pipeline_spec,
    get_method_label,
)
from novel_topology.plots.styles import sort_authors
from novel_topology.signatures.registry import Need

# The accuracy of guessing between two authors, in percent.
PAIRWISE_CHANCE = 50


class Estimate(NamedTuple):
    """A percentage, or a difference in percentage points, with its confidence interval."""

    value: float
    low: float
    high: float


@dataclass(eq=False)
class MethodResult:
    """A method's distances between books, which need no author labels.

    Attributes
    ----------
    name : str
    novels : DataFrame
        The books that the method could measure, including any reference novels.
    read_distances : callable
        Reads the distance matrix. It is not stored, since for a large corpus only one method's
        matrix fits in memory.
    """

    name: str
    novels: pd.DataFrame
    read_distances: Callable[[], pd.DataFrame]

    @property
    def declaration(self) -> Method:
        return METHODS[self.name]

    @property
    def spec(self) -> PipelineSpec:
        return get_default_spec(self.name)

    @property
    def label(self) -> str:
        return get_method_label(self.name)

    @property
    def has_known_errors(self) -> bool:
        return bool(self.declaration.errors)


@dataclass(eq=False)
class ScoredMethodResult(MethodResult):
    """A method that was also cross-validated. Accuracies are in percent.

    Attributes
    ----------
    pairwise : Estimate
        The mean accuracy between two authors.
    balanced : Estimate
        The balanced accuracy among all authors.
    p_value : float
        That of the permutation test among all authors.
    chance : float
        The accuracy of guessing among all authors.
    pairs, confusion : DataFrame
        The method's accuracy.tsv and confusion.tsv.
    outcomes : DataFrame
        Each labelled novel's accuracy among all authors, in ascending order.
    """

    pairwise: Estimate
    balanced: Estimate
    p_value: float
    chance: float
    pairs: pd.DataFrame
    confusion: pd.DataFrame
    outcomes: pd.DataFrame


@dataclass(eq=False)
class Results:
    """The tables of a run. Each DataFrame of books has the columns of `build_novel_frame`.

    Attributes
    ----------
    manifest : CorpusManifest
    scored_methods : list of ScoredMethodResult
        In the order of `comparison`. It is empty if cross-validation was skipped.
    comparison, differences : DataFrame
        comparison.tsv and differences.tsv.
    table1 : DataFrame or None
        The paper's Table 1, if the corpus is the paper's.
    confidence : float
        The level of the intervals, between 0 and 1.
    skipped_method_names : sequence of str
        The methods that had too few usable novels for cross-validation.
    cross_language_scores : DataFrame
        languages.tsv, which is empty unless the labelled books are in several languages.
    unscored_methods : sequence of MethodResult
        Those of `skipped_method_names` that still have enough distances for a map.
    reference_novels : sequence of ManifestEntry
        The built-in novels that were added to the maps of a very small corpus.
    """

    manifest: CorpusManifest
    scored_methods: list[ScoredMethodResult]
    comparison: pd.DataFrame
    differences: pd.DataFrame
    table1: pd.DataFrame | None
    confidence: float
    skipped_method_names: Sequence[str] = ()
    cross_language_scores: pd.DataFrame = field(default_factory=pd.DataFrame)
    unscored_methods: Sequence[MethodResult] = ()
    reference_novels: Sequence[ManifestEntry] = ()

    @cached_property
    def novels(self) -> pd.DataFrame:
        """Every book of the corpus."""
        return build_novel_frame(self.manifest.novels)

    @cached_property
    def novels_with_references(self) -> pd.DataFrame:
        """Every book of the corpus, followed by the reference novels."""
        return build_novel_frame([*self.manifest.novels, *self.reference_novels])

    @cached_property
    def labelled_novels(self) -> pd.DataFrame:
        """The books that took part in cross-validation."""
        if not self.scored_methods:
            return self.novels.head(0)
        return self.novels[(self.novels["exclusion_reason"] == "") & (self.novels["group"] != "")]

    @cached_property
    def excluded_novels(self) -> pd.DataFrame:
        """The books that no method scored, in a run that scored others."""
        if not self.scored_methods:
            return self.novels.head(0)
        return self.novels[self.novels["exclusion_reason"] != ""]

    @cached_property
    def novels_sharing_work(self) -> pd.DataFrame:
        """The books that belong to the same work as another."""
        return self.novels[self.novels["work"].duplicated(keep=False)]

    def select_novels_lacking(self, need: Need) -> pd.DataFrame:
        """Return the books that lack `need`, unless that is why they are excluded altogether."""
        reasons = self.novels[f"no_{need}"]
        return self.novels[(reasons != "") & (reasons != self.novels["exclusion_reason"])]

    @cached_property
    def ranked_methods(self) -> list[ScoredMethodResult]:
        """The scored methods by descending pairwise accuracy. Those with known errors are last."""
        return sorted(
            self.scored_methods,
            key=lambda method: (method.has_known_errors, -method.pairwise.value),
        )

    @cached_property
    def tested_methods(self) -> list[ScoredMethodResult]:
        """The ranked methods that are tested against chance: those without known errors."""
        return [method for method in self.ranked_methods if not method.has_known_errors]

    @cached_property
    def displayed_methods(self) -> list[MethodResult]:
        """Every method that has distances, in the order of the page."""
        unscored = sorted(self.unscored_methods, key=lambda method: method.declaration.display_rank)
        return [*self.ranked_methods, *unscored]

    @property
    def grouping(self) -> Grouping:
        return self.manifest.grouping

    @cached_property
    def group_names(self) -> list[str]:
        """The classes of the cross-validation, which are authors unless `group_by` is set."""
        return sort_authors(self.labelled_novels["group"])

    @property
    def group_noun(self) -> str:
        """The word for one class: "author" or "group"."""
        return self.grouping.group_noun

    @cached_property
    def unit_noun(self) -> str:
        """The word for the sampling unit of the intervals: "novel", "work" or "author"."""
        return get_unit_noun(self.comparison) if self.scored_methods else "novel"

    @property
    def unit_count(self) -> int:
        """The largest number of sampling units that any method scored."""
        return int(self.comparison["works"].max()) if self.scored_methods else 0

    @property
    def skipped_evaluation_reason(self) -> str:
        """Why cross-validation was skipped, or "" if it was not."""
        return "" if self.scored_methods else explain_skipped_evaluation(self.manifest)

    def format_group_name(self, group: str) -> str:
        """Return a group's name for use in a sentence: quoted, unless it is an author's."""
        return group if self.grouping.is_by_author else f"“{group}”"

    def get_difference(self, first: MethodResult, second: MethodResult) -> tuple[Estimate, float]:
        """Return the pairwise accuracy of `first` minus that of `second`, and its p-value."""
        rows = {(row.method_a, row.method_b): row for row in self.differences.itertuples()}
        if row := rows.get((first.name, second.name)):
            return Estimate(row.difference, row.low, row.high), row.p
        row = rows[second.name, first.name]
        # Unlike negation, subtraction from zero never gives -0.0.
        return Estimate(0 - row.difference, 0 - row.high, 0 - row.low), row.p


def get_default_spec(method_name: str) -> PipelineSpec:
    """Return a method's stages under the default settings, which do not affect what it reads."""
    return build_pipeline_spec(METHODS[method_name])


def get_unit_noun(scores: pd.DataFrame) -> str:
    """Return the word for the sampling unit of the intervals in a table of scores."""
    grouping = get_grouping(scores)
    has_shared_works = (scores["works"] < scores["novels"]).any()
    return "novel" if grouping.is_by_author and not has_shared_works else grouping.unit_noun


def build_novel_frame(novels: Sequence[ManifestEntry]) -> pd.DataFrame:
    """Return a row for each entry and a column for each field, with `id` renamed to `novel`."""
    columns = [column.name for column in fields(ManifestEntry)]
    table = pd.DataFrame(map(vars, novels), columns=columns)
    return table.rename(columns={"id": "novel"}).astype({"character_count": float})
