"""Describe a profile in sentences."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import pandas as pd

from novel_topology.formatting import format_count, format_list
from novel_topology.profiles.measures import MEASURES

# The number of decimals in the published tables.
DECIMALS = 4
_MAX_DESCRIBED_TRAITS = 5
_MAX_LISTED_GROUPS = 3


def describe_profile(
    traits: pd.DataFrame,
    *,
    group: str,
    language: str,
    group_noun: str,
    unit: str,
    unit_count: int,
    is_testable: bool,
) -> list[str]:
    """Return a summary sentence, followed by a sentence for each of the strongest traits.

    `is_testable` is whether the sample sizes allow any test to reach significance. The other
    arguments are as in `Profile`.
    """
    if traits.empty:
        return [f"Nothing could be measured for {group}, for want of a cast and of sentences."]
    other_count = traits["others"].max()
    if not other_count:
        books = "books in this language" if language else "books"
        return [
            f"No other {group_noun} has {books} to compare with {group}, so these are only ranges."
        ]

    sample_sizes = f"{format_count(unit_count, unit)} against {format_count(other_count, 'other')}"
    if language:
        sample_sizes += " in the same language"
    if not is_testable:
        return [f"With {sample_sizes}, there are too few to tell what sets {group} apart."]
    distinct_traits = list(traits[traits["distinct"]].itertuples())
    if not distinct_traits:
        return [f"Nothing clearly sets {group} apart in these measures, with {sample_sizes}."]

    verb = "sets" if len(distinct_traits) == 1 else "set"
    summary = (
        f"Of {format_count(len(traits), 'measure')}, {len(distinct_traits)} {verb} {group} apart, "
        f"with {sample_sizes}."
    )
    if len(distinct_traits) > _MAX_DESCRIBED_TRAITS:
        summary += f" These are the {_MAX_DESCRIBED_TRAITS} clearest."
    distinct_traits.sort(key=lambda trait: -abs(trait.higher - 50))
    described_traits = distinct_traits[:_MAX_DESCRIBED_TRAITS]
    return [summary, *(_describe_trait(trait, group_noun, unit) for trait in described_traits)]


def format_range(low: float, high: float, sign: str = "") -> str:
    """Format a range as in "17 to 24%", or as one value if both ends round to it."""
    low_text = _format_value(low)
    high_text = _format_value(high)
    return f"{low_text}{sign}" if low_text == high_text else f"{low_text} to {high_text}{sign}"


def _format_value(value: float) -> str:
    """Round half up, to one decimal below 10 and otherwise to an integer."""
    # The report's script rounds the table's values in the same way, so the page is consistent.
    table_value = Decimal(f"{value:.{DECIMALS}f}")
    precision = Decimal("0.1" if table_value < 10 else "1")
    return f"{table_value.quantize(precision, ROUND_HALF_UP):,}".removesuffix(".0")


def _describe_trait(trait: Any, group_noun: str, unit: str) -> str:
    """`trait` is a row of `Profile.traits`, from `itertuples`."""
    measure = MEASURES[trait.Index]
    direction = "higher" if trait.higher > 50 else "lower"
    if unit == "work":
        any_other = "in any work by another author"
        typical_others = "in works by other authors"
    else:
        any_other = f"for any author in another {group_noun}"
        typical_others = f"for authors in another {group_noun}"

    if trait.higher in (0, 100):
        other_range = format_range(trait.others_low, trait.others_high, measure.sign)
        comparison = f"{direction} than {any_other} ({other_range})"
    else:
        other_median = _format_value(trait.others_median) + measure.sign
        comparison = f"usually {direction} than {typical_others} (median {other_median})"
    if trait.alike:
        similar_groups = format_list(trait.alike, _MAX_LISTED_GROUPS)
        comparison += f", but not clearly {direction} than in {similar_groups}"
    statement = measure.sentence.format(format_range(trait.low, trait.high, measure.sign))
    return f"{statement}. That figure is {comparison}."
