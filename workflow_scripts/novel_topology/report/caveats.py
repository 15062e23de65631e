"""The limitations of a run that a reader must know before quoting its numbers."""

from collections.abc import Iterable, Iterator
from typing import Literal

import pandas as pd

from novel_topology.formatting import format_count, format_list
from novel_topology.ner.model import PINNED_REVISIONS
from novel_topology.plots.styles import sort_authors
from novel_topology.report.findings import ALPHA_TOLERANCE
from novel_topology.report.provenance import RunDescription
from novel_topology.report.results import PAIRWISE_CHANCE, Results, get_default_spec

_UNMET_NEED_REASONS = {
    "cast": "Too few books have a sound cast",
    "words": "The known books are in several languages",
    "marks": "Too few books have sentences to measure",
}
# The training language of the models in `PINNED_REVISIONS`.
_PINNED_MODEL_LANGUAGE = "en"
_PARAMETER_LABELS = {"folds": "cross-validation folds", "neighbors": "voting neighbours"}


def list_caveats(results: Results, run: RunDescription) -> list[str]:
    """List the caveats that apply to a run.

    Parameters
    ----------
    results : Results
    run : RunDescription

    Returns
    -------
    list of str
        Plain text. Each caveat names the books, authors or methods that it concerns.
    """
    return [
        *_describe_translations(results),
        *_describe_sampling_units(results),
        *_describe_design_bias(results),
        *_describe_excluded_novels(results),
        *_describe_unmet_needs(results),
        *_describe_missing_feature_parts(results),
        *_describe_reduced_parameter(results, "folds", run.cv.folds),
        *_describe_reduced_parameter(results, "neighbors", run.cv.neighbors),
        *_describe_small_casts(results, run.cast_size),
        *_describe_permutation_count(results, run.permutations),
        *_describe_scores_below_chance(results),
        *_describe_tagger_limits(results, run),
    ]


def _format_titles(novels: pd.DataFrame) -> str:
    return _format_quoted_list(novels["title"])


def _format_quoted_list(names: Iterable[str]) -> str:
    return format_list(f"“{name}”" for name in names)


def _select_novels_with_cast(results: Results) -> pd.DataFrame:
    novels = results.novels
    # `character_count` is NaN unless some method uses the cast.
    return novels[novels["character_count"].notna() & (novels["no_cast"] == "")]


def _describe_translations(results: Results) -> Iterator[str]:
    novels = results.novels
    original, language = novels["original_language"], novels["language"]
    is_translated = (original != "") & (language != "") & (original != language)
    has_author = novels["author"] != ""
    proportions = is_translated[has_author].groupby(novels["author"]).mean()
    fully_translated = sort_authors(proportions.index[proportions == 1])
    fully_translated += [f"“{title}”" for title in novels["title"][is_translated & ~has_author]]
    partly_translated = sort_authors(proportions.index[(proportions > 0) & (proportions < 1)])

    clauses = []
    for names, extent in ((fully_translated, "in"), (partly_translated, "partly in")):
        if names:
            verb = "is" if len(names) == 1 else "are"
            clauses.append(f"{format_list(names)} {verb} read {extent} translation")
    if clauses:
        yield (
            f"{', and '.join(clauses)}. Their words, sentences and forms of names are partly the "
            "translators' work, which may be what sets these books apart."
        )


def _describe_sampling_units(results: Results) -> Iterator[str]:
    if results.scored_methods and not results.grouping.is_by_author:
        yield (
            "Whole authors were held out, so the scores rest on "
            f"{format_count(results.unit_count, 'author')} and not on "
            f"{len(results.labelled_novels):,} novels. "
            f"Even a high one does not show that “{results.grouping.column}” is the cause."
        )
    novels = results.novels_sharing_work
    if len(novels):
        yield (
            f"{_format_titles(novels)} count as {format_count(novels['work'].nunique(), 'work')}, "
            "since they are parts or versions of one another: see “Books that are one work”."
        )


def _describe_design_bias(results: Results) -> Iterator[str]:
    """Warn of methods that are evaluated on the corpus that they were designed on."""
    if results.table1 is None:
        return
    method_names_by_signature: dict[str, list[str]] = {}
    for method in results.scored_methods:
        declaration = method.declaration
        if declaration.designed_on_novelists == "partly":
            yield (
                f"“{method.name}” was designed partly on these authors, "
                "so expect less of it on others."
            )
        elif declaration.designed_on_novelists == "wholly":
            method_names_by_signature.setdefault(declaration.signature, []).append(method.name)
    for signature, names in method_names_by_signature.items():
        yield (
            f"The {signature} signature was designed on these very novels, so expect less of "
            f"{_format_quoted_list(names)} on other authors."
        )


def _describe_excluded_novels(results: Results) -> Iterator[str]:
    if len(results.excluded_novels):
        titles = _format_titles(results.excluded_novels)
        yield f"{titles} could not be scored: see “Books left out”."


def _describe_unmet_needs(results: Results) -> Iterator[str]:
    """Name the methods that skipped some or all books for lack of a cast, words or marks."""
    included = results.novels.drop(results.excluded_novels.index)
    for need, reason in _UNMET_NEED_REASONS.items():
        lacking = included[included[f"no_{need}"] != ""]
        skipped_names = [
            name for name in results.skipped_method_names if need in get_default_spec(name).needs
        ]
        affected_names = [
            method.name for method in results.displayed_methods if need in method.spec.needs
        ]
        if skipped_names and len(lacking) == len(included):
            methods = _format_quoted_list(skipped_names)
            yield f"{reason}, so {methods} could not be used: see “Books left out”."
        elif affected_names and len(lacking):
            consequence = ""
            if lacking["novel"].isin(results.labelled_novels["novel"]).any():
                consequence = ", so the scores are for a smaller corpus than the other methods'"
            yield (
                f"{_format_quoted_list(affected_names)} did without {_format_titles(lacking)}"
                f"{consequence}: see “Books left out”."
            )


def _describe_missing_feature_parts(results: Results) -> Iterator[str]:
    """Name the optional parts of a feature set that some books lack.

    Such a part is also dropped for the books that they are compared with.
    """
    novels = results.novels
    lacks_cast = novels["missing_inputs"].map(lambda needs: "cast" in needs)
    for method in results.displayed_methods:
        signature = method.spec.signature
        if signature is None:
            continue
        feature_set = signature.feature_set
        masks = {"paragraphs": novels["no_paragraphs"], feature_set.cast_part: lacks_cast}
        for part, is_missing in masks.items():
            if part in feature_set.parts and is_missing.any():
                books = "any book" if is_missing.all() else _format_titles(novels[is_missing])
                yield (
                    f"No usable {part} were found in {books}, so “{method.name}” did without "
                    f"{part} wherever such a book took part."
                )


def _describe_reduced_parameter(
    results: Results, column: Literal["folds", "neighbors"], configured: int
) -> Iterator[str]:
    """Name the authors whose pairs were too small for the `configured` value of `column`."""
    if not results.scored_methods:
        return
    pairs = pd.concat([method.pairs for method in results.scored_methods])
    pairs = pairs[pairs[column] < configured].drop_duplicates(["author_a", "author_b"])
    if pairs.empty:
        return
    # The author with fewer works determines the size of a pair.
    small_groups = [
        *pairs["author_a"][pairs["works_a"] <= pairs["works_b"]],
        *pairs["author_b"][pairs["works_b"] <= pairs["works_a"]],
    ]
    groups = format_list(map(results.format_group_name, sort_authors(small_groups)))
    minimum, maximum = int(pairs[column].min()), int(pairs[column].max())
    value_range = f"{minimum}" if minimum == maximum else f"{minimum} to {maximum}"
    preposition = "by" if results.grouping.is_by_author else "in"
    caveat = (
        f"There are few {results.unit_noun}s {preposition} {groups}, so "
        f"{format_count(len(pairs), 'pair')} of {results.group_noun}s had {value_range} "
        f"{_PARAMETER_LABELS[column]} instead of {configured}."
    )
    all_authors_value = minimum if column == "neighbors" else results.unit_count
    if all_authors_value < configured:
        caveat += f" The choice among all {results.group_noun}s had {all_authors_value}."
    yield caveat


def _describe_small_casts(results: Results, cast_size: int) -> Iterator[str]:
    novels = _select_novels_with_cast(results)
    novels = novels[novels["character_count"] < cast_size]
    if len(novels):
        titles = format_list(
            f"“{row.title}” ({row.character_count:.0f})" for row in novels.itertuples()
        )
        yield (
            f"A cast is meant to have {cast_size} characters, and there are fewer in {titles}. "
            "A smaller cast alone can set a novel apart."
        )


def _describe_permutation_count(results: Results, permutations: int) -> Iterator[str]:
    min_corrected_p_value = len(results.tested_methods) / (permutations + 1)
    if min_corrected_p_value > 1 - results.confidence + ALPHA_TOLERANCE:
        yield (
            f"With only {format_count(permutations, 'shuffle')}, no method can pass the "
            "permutation test for a clear yes. Raise statistics.permutations."
        )


def _describe_scores_below_chance(results: Results) -> Iterator[str]:
    names = [
        method.name for method in results.scored_methods if method.pairwise.value < PAIRWISE_CHANCE
    ]
    if names:
        yield (
            f"A score below chance, as that of {_format_quoted_list(names)}, is no discovery. "
            f"Hiding a novel leaves its {results.group_noun} with fewer to learn from than the "
            "rival, so a method that finds nothing tends to fall below 50%."
        )


def _describe_tagger_limits(results: Results, run: RunDescription) -> Iterator[str]:
    novels = _select_novels_with_cast(results)
    unsupported = novels[~novels["language"].isin(["", _PINNED_MODEL_LANGUAGE])]
    if len(unsupported) and run.settings.get("ner.model") in PINNED_REVISIONS:
        languages = ", ".join(sorted(set(unsupported["language"])))
        yield (
            f"The name tagger is for English, and may miss names in other languages ({languages}). "
            f"Check the names in {_format_titles(unsupported)}."
        )
    if run.entity != "PER" and results.novels["character_count"].notna().any():
        yield f"The “characters” here are names of the type {run.entity}, not persons."
