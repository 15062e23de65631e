"""Test which measures distinguish an author, or another group of books, from the other groups."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from novel_topology.corpus.novel import get_author_sort_key
from novel_topology.profiles.descriptions import describe_profile
from novel_topology.profiles.measures import MEASURES, compute_axis_limit
from novel_topology.types import Floats

# The percentage of pairs of one unit inside a group and one outside that must differ the same way.
MIN_CONCORDANCE = 80
_GROUP_PERCENTILES = {"low": 0, "median": 50, "high": 100}
_OTHER_PERCENTILES = {
    "others_low": 0,
    "others_lower_quartile": 25,
    "others_median": 50,
    "others_upper_quartile": 75,
    "others_high": 100,
}
TRAIT_COLUMNS = [
    *("measure", "count", *_GROUP_PERCENTILES),
    *("others", *_OTHER_PERCENTILES),
    *("higher", "p", "distinct", "alike"),
]
# The Mann-Whitney test is exact up to this size of the smaller sample, or this number of pairs.
_MAX_EXACT_SAMPLE_SIZE = 8
_MAX_EXACT_PAIR_COUNT = 2000


@dataclass(frozen=True, repr=False, eq=False)
class Profile:
    """One group's books in one language, compared with the other groups'. It prints as sentences.

    Attributes
    ----------
    group : str
    language : str
        Empty unless the books are in several languages.
    unit : str
        What counts as one observation: "work", or "author" if the groups are not authors.
    values : DataFrame
        The measures (columns) of each of the group's units (rows).
    traits : DataFrame
        For each measure, its range inside and outside the group, and whether it is `distinct`.
        docs/profiles.md explains the columns.
    axis_limits : dict of str to float
        The upper limit of each measure's axis, which is the same in every profile.
    sentences : list of str
        A summary, followed by the strongest traits.
    """

    group: str
    language: str
    unit: str
    values: pd.DataFrame
    traits: pd.DataFrame
    axis_limits: dict[str, float]
    sentences: list[str]

    @property
    def name(self) -> str:
        """Its key in the result of `find_profiles`."""
        return f"{self.group} ({self.language})" if self.language else self.group

    def __repr__(self) -> str:
        return "\n".join(self.sentences)


def find_profiles(
    measures: pd.DataFrame, *, by: str = "author", noun: str = "", confidence: float = 0.95
) -> dict[str, Profile]:
    """Find the measures that distinguish each group of books from the others.

    A measure is `distinct` if a Bonferroni-corrected Mann-Whitney test is significant, and at least
    80% of the pairs across the group's boundary differ in the same direction. A tie counts as half.

    Parameters
    ----------
    measures : DataFrame
        From `measure_books`.
    by : str
        The column that defines the groups. Books in which it is empty are ignored.
    noun : str
        What the sentences call a group, by default `by`. If it is "author", each work counts once,
        and otherwise each author does.
    confidence : float
        If the groups are arbitrary, no profile has a distinct measure with this probability.

    Returns
    -------
    dict of str to Profile
        By group, in the sort order of authors. Books in several languages are compared within each
        language, under keys such as "Jules Verne (fr)".
    """
    _validate_arguments(measures, by, confidence)
    group_noun = noun or by
    unit = "work" if group_noun == "author" else "author"
    unit_means = _compute_unit_means(measures, by, unit)
    units_by_language = dict(list(unit_means.groupby("language", sort=False)))
    alpha = (1 - confidence) / max(_count_tests(units_by_language.values()), 1)
    axis_limits = {measure: compute_axis_limit(measures[measure]) for measure in MEASURES}

    profiles = []
    for language, units in units_by_language.items():
        for group, group_units in units.groupby("group"):
            traits = _compute_traits(units, group, alpha)
            values = group_units[traits.index].droplevel(["language", "group"]).dropna(how="all")
            sentences = describe_profile(
                traits,
                group=group,
                language=language,
                group_noun=group_noun,
                unit=unit,
                unit_count=len(values),
                is_testable=_can_reach_significance(traits, alpha),
            )
            profiles.append(Profile(group, language, unit, values, traits, axis_limits, sentences))
    profiles.sort(key=lambda profile: (get_author_sort_key(profile.group), profile.language))
    return {profile.name: profile for profile in profiles}


def _validate_arguments(measures: pd.DataFrame, by: str, confidence: float) -> None:
    required_columns = (by, "author", "work", "language", *MEASURES)
    missing_columns = [column for column in required_columns if column not in measures]
    if missing_columns:
        raise ValueError(
            f"measures lacks the columns {missing_columns}. Create it with measure_books, and add "
            "any column that `by` names."
        )
    if not 0 < confidence < 1:
        raise ValueError(f"confidence is {confidence}, and must be between 0 and 1, exclusive.")


def _compute_unit_means(measures: pd.DataFrame, by: str, unit: str) -> pd.DataFrame:
    """Return the mean of each work's books, or of each author's works.

    The index has the levels `language`, `group` and `unit`.
    """
    groups = _get_labels(measures, by)
    authors = _get_labels(measures, "author")
    works = [work or f"row {row}" for row, work in enumerate(_get_labels(measures, "work"))]
    is_included = groups != ""
    if unit == "author":
        # A book without an author may be by any of the others, who would then count twice.
        is_included &= authors != ""

    languages = _get_labels(measures, "language")
    is_multilingual = len(set(languages[is_included]) - {""}) > 1
    is_grouped_by_language = (languages == groups)[is_included].all()
    if is_multilingual and not is_grouped_by_language:
        languages = np.where(languages == "", "language unknown", languages)
    else:
        languages = np.full(len(groups), "")

    table = measures[list(MEASURES)].assign(language=languages, group=groups, work=np.array(works))
    if unit == "work":
        return table[is_included].groupby(["language", "group", "work"]).mean()
    table = table.assign(author=authors)[is_included]
    work_means = table.groupby(["language", "group", "author", "work"]).mean()
    return work_means.groupby(["language", "group", "author"]).mean()


def _get_labels(measures: pd.DataFrame, column: str) -> NDArray[np.str_]:
    """Return a column as strings, with "" for missing values."""
    return np.asarray(measures[column].astype(object).fillna("").astype(str))


def _count_tests(unit_tables: Iterable[pd.DataFrame]) -> int:
    """Count the tests of all measures and groups, given the units of each language."""
    test_count = 0
    for units in unit_tables:
        has_values = units.groupby("group").count() > 0
        for group_count in has_values.sum():
            if group_count > 2:
                test_count += group_count
            elif group_count == 2:  # Both groups' tests compare the same two samples.
                test_count += 1
    return test_count


def _can_reach_significance(traits: pd.DataFrame, alpha: float) -> bool:
    """Return whether the smallest possible two-sided p-value of any measure is within `alpha`."""
    return any(
        2 / math.comb(count + other_count, count) <= alpha
        for count, other_count in zip(traits["count"], traits["others"], strict=True)
    )


def _compute_traits(units: pd.DataFrame, group: str, alpha: float) -> pd.DataFrame:
    """Return `Profile.traits`, with a row for each measure that the group has values of."""
    group_labels, group_names = pd.factorize(units.index.get_level_values("group"))
    is_in_group = group_labels == group_names.get_loc(group)
    rows = []
    for measure, values in zip(units.columns, units.to_numpy().T, strict=True):
        has_value = ~np.isnan(values)
        is_other = has_value & ~is_in_group
        group_values = values[has_value & is_in_group]
        other_values = values[is_other]
        if not len(group_values):
            continue
        row = {"measure": measure, "count": len(group_values), "others": len(other_values)}
        row |= _compute_percentiles(group_values, _GROUP_PERCENTILES)
        row |= {"distinct": False, "alike": []}
        if len(other_values):
            row |= _compute_percentiles(other_values, _OTHER_PERCENTILES)
            row |= _compare_samples(
                group_values, other_values, group_labels[is_other], group_names, alpha
            )
        rows.append(row)
    return pd.DataFrame(rows, columns=TRAIT_COLUMNS).set_index("measure")


def _compute_percentiles(values: Floats, percentile_by_column: dict[str, int]) -> dict[str, float]:
    percentiles = np.percentile(values, list(percentile_by_column.values()))
    return dict(zip(percentile_by_column, percentiles, strict=True))


def _compare_samples(
    group_values: Floats,
    other_values: Floats,
    other_labels: NDArray[np.intp],
    group_names: pd.Index,
    alpha: float,
) -> dict[str, object]:
    """Return the columns `higher`, `p`, `distinct` and `alike`, as far as they apply."""
    # For each other unit, the percentage of the group's units above it. A tie counts as half.
    signs = np.sign(group_values[:, None] - other_values)
    percent_above = 50 + 50 * signs.sum(axis=0) / len(group_values)
    # Rounding keeps a concordance of exactly `MIN_CONCORDANCE` from falling below it.
    percent_higher = round(percent_above.mean(), 9)
    if max(percent_higher, 100 - percent_higher) < MIN_CONCORDANCE:
        return {"higher": percent_higher}
    p_value = _compute_mann_whitney_p_value(group_values, other_values)
    if p_value > alpha:
        return {"higher": percent_higher, "p": p_value}

    unit_concordances = percent_above if percent_higher > 50 else 100 - percent_above
    group_concordances = pd.Series(unit_concordances).groupby(other_labels).mean()
    similar_labels = group_concordances[group_concordances < MIN_CONCORDANCE].sort_values().index
    similar_groups = list(group_names[similar_labels])
    return {"higher": percent_higher, "p": p_value, "distinct": True, "alike": similar_groups}


def _compute_mann_whitney_p_value(first: Floats, second: Floats) -> float:
    """The normal approximation for large samples is conservative in the far tail."""
    from scipy.stats import mannwhitneyu

    is_exact = (
        min(len(first), len(second)) <= _MAX_EXACT_SAMPLE_SIZE
        or len(first) * len(second) <= _MAX_EXACT_PAIR_COUNT
    )
    return float(mannwhitneyu(first, second, method="exact" if is_exact else "asymptotic").pvalue)
