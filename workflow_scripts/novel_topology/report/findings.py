"""The scores of a run as sentences. Each sentence must be true for any values."""

from collections.abc import Iterator, Sequence
from typing import Literal

from novel_topology.formatting import format_confidence, format_count, format_list, format_percent
from novel_topology.methods import METHODS
from novel_topology.report.results import PAIRWISE_CHANCE, Estimate, Results, ScoredMethodResult

type Significance = Literal["yes", "uncertain", "no"]

# Absorbs the rounding error of 1 - confidence when a p-value is compared with it.
ALPHA_TOLERANCE = 1e-12
_ALPHA_DECIMALS = 12


def assess_significance(results: Results, method: ScoredMethodResult) -> Significance:
    """Decide whether a method is better than chance.

    Parameters
    ----------
    results : Results
    method : ScoredMethodResult

    Returns
    -------
    {"yes", "uncertain", "no"}
        "yes" if the pairwise interval is above 50% and the p-value is at most alpha, with a
        Bonferroni correction for selecting the best of several methods. Otherwise "uncertain" if
        either holds without the correction.
    """
    alpha = round(1 - results.confidence, _ALPHA_DECIMALS)
    corrected_p_value = method.p_value * max(len(results.tested_methods), 1)
    is_above_chance = method.pairwise.low > PAIRWISE_CHANCE
    if is_above_chance and corrected_p_value <= alpha + ALPHA_TOLERANCE:
        return "yes"
    return "uncertain" if is_above_chance or method.p_value <= alpha else "no"


def format_headline(results: Results) -> str:
    """Return one sentence that reflects the most significant method."""
    significances = {assess_significance(results, method) for method in results.tested_methods}
    groups = f"these {len(results.group_names)} {results.group_noun}s"
    if not significances:
        return "No answer: only the 2018 code with its known errors was run."
    if "yes" in significances:
        scope = "" if results.grouping.is_by_author else ", in books by authors that were held out"
        return f"Yes: {groups} can be told apart better than by chance{scope}."
    if "uncertain" in significances:
        return f"Perhaps: the evidence that {groups} can be told apart is not conclusive."
    return f"Not on this evidence: no method clearly beat chance on {groups}."


def format_findings(results: Results) -> list[str]:
    """Return the paragraphs below the headline, the most important first."""
    if not results.tested_methods:
        return list(_describe_methods_with_errors(results))
    paragraphs = [
        list(_describe_cross_language_scores(results)),
        [_describe_best_method(results), *_compare_top_two(results)],
        [*_describe_balanced_accuracy(results), *_describe_author_pairs(results)],
        list(_compare_topology_with_baselines(results)),
        [*_describe_significance(results), *_describe_methods_with_errors(results)],
    ]
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _format_score(score: Estimate) -> str:
    return f"{format_percent(score.value)}%"


def _format_interval(score: Estimate) -> str:
    return f"{format_percent(score.low)} to {format_percent(score.high)}"


def _quote_name(method: ScoredMethodResult) -> str:
    return f"“{method.name}”"


def _select_best_methods(methods: Sequence[ScoredMethodResult]) -> list[ScoredMethodResult]:
    """Return the ranked `methods` whose displayed pairwise accuracy equals that of the first."""
    best_score = _format_score(methods[0].pairwise)
    return [method for method in methods if _format_score(method.pairwise) == best_score]


def _select_top_two(results: Results) -> list[ScoredMethodResult]:
    """Return the best two methods, or none if there is only one or if they are tied."""
    methods = results.tested_methods
    return methods[:2] if len(methods) > 1 and len(_select_best_methods(methods)) == 1 else []


def _describe_best_method(results: Results) -> str:
    best_methods = _select_best_methods(results.tested_methods)
    best = best_methods[0]
    description = best.declaration.description
    subject = f"{_quote_name(best)} ({description[0].lower()}{description[1:]})"
    opening = ""
    if len(best_methods) > 1:
        names = format_list(map(_quote_name, best_methods))
        opening = f"The methods {names} tie for the highest score on pairs. "
    elif len(results.tested_methods) > 1:
        opening = f"The highest score on pairs is that of {subject}. "
        subject = "it"
    return (
        f"{opening}Choosing between two {results.group_noun}s, {subject} is right "
        f"{_format_score(best.pairwise)} of the time ({format_confidence(results.confidence)} "
        f"interval: {_format_interval(best.pairwise)}%), where a coin gets 50%."
    )


def _format_comparison(
    results: Results, first: ScoredMethodResult, second: ScoredMethodResult
) -> str:
    """Return a predicate that compares `first`, its subject, with `second`."""
    other = f"{_quote_name(second)} ({_format_score(second.pairwise)})"
    for relation, better, worse in (("ahead of", first, second), ("behind", second, first)):
        difference, _ = results.get_difference(better, worse)
        if difference.low > 0:
            points = format_percent(difference.value)
            return f"is {relation} {other} by {points} points ({_format_interval(difference)})"
    return f"is not clearly better or worse than {other}"


def _compare_top_two(results: Results) -> Iterator[str]:
    if top_two := _select_top_two(results):
        yield f"It {_format_comparison(results, *top_two)}."


def _describe_balanced_accuracy(results: Results) -> Iterator[str]:
    best = results.tested_methods[0]
    noun = results.group_noun
    group_count = len(best.confusion)
    if group_count > 2:
        yield (
            f"Choosing among all {group_count} {noun}s, {_quote_name(best)} is right "
            f"{_format_score(best.balanced)} of the time for the average {noun} "
            f"({_format_interval(best.balanced)}%), "
            f"where guessing gets {format_percent(best.chance)}%."
        )


def _describe_cross_language_scores(results: Results) -> Iterator[str]:
    scores = results.cross_language_scores
    rows = [row for row in scores.itertuples() if not METHODS[row.method].errors]
    if rows:
        best = max(rows, key=lambda row: row.accuracy)
        yield (
            f"Across languages, knowing only other works in other languages, “{best.method}” names "
            f"the right {results.group_noun} for {best.right:,} of "
            f"{format_count(best.novels, 'book')} ({format_percent(best.accuracy)}%), "
            f"where guessing gets {format_percent(best.chance)}%."
        )


def _describe_author_pairs(results: Results) -> Iterator[str]:
    pairs = results.tested_methods[0].pairs
    if len(pairs) == 1:
        return
    significant_count = (pairs["low"] > PAIRWISE_CHANCE).sum()
    verb = "has" if significant_count == 1 else "have"
    yield (
        f"Taken one by one, {significant_count:,} of the {format_count(len(pairs), 'pair')} of "
        f"{results.group_noun}s {verb} an interval wholly above 50%."
    )
    hardest, *tied = pairs.nsmallest(1, "accuracy", keep="all").itertuples()
    if not tied:
        groups = format_list(map(results.format_group_name, (hardest.author_a, hardest.author_b)))
        yield f"The hardest pair is {groups} ({format_percent(hardest.accuracy)}%)."


def _compare_topology_with_baselines(results: Results) -> Iterator[str]:
    """Describe the best method that uses only topology, and compare it with each baseline."""
    methods = results.tested_methods
    topological_methods = [
        method
        for method in methods
        if not method.declaration.baseline and "words" not in method.spec.inputs
    ]
    if not topological_methods:
        return
    best = topological_methods[0]
    if best is not methods[0]:
        source = "the cast alone" if best.spec.needs == ("cast",) else "the text"
        yield (
            f"From the shape of {source}, without any words, {_quote_name(best)} reaches "
            f"{_format_score(best.pairwise)} between two {results.group_noun}s "
            f"({_format_interval(best.pairwise)}%)."
        )
    baselines = [method for method in methods if method.declaration.baseline]
    top_two = _select_top_two(results)
    if best in top_two:
        # `_compare_top_two` already reports that difference.
        baselines = [method for method in baselines if method not in top_two]
    if baselines:
        noun = "baselines" if len(baselines) > 1 else "baseline"
        comparisons = [_format_comparison(results, best, baseline) for baseline in baselines]
        yield f"Against the {noun}, {_quote_name(best)} {', and '.join(comparisons)}."


def _describe_significance(results: Results) -> Iterator[str]:
    names: dict[Significance, list[str]] = {"yes": [], "uncertain": [], "no": []}
    for method in results.tested_methods:
        names[assess_significance(results, method)].append(_quote_name(method))
    if names["uncertain"]:
        yield f"The evidence of beating chance is mixed for {format_list(names['uncertain'])}."
    if names["no"]:
        yield f"There is no clear evidence of beating chance for {format_list(names['no'])}."
    if not names["yes"]:
        yield (
            f"That is no proof that the {results.group_noun}s are alike: a difference may need "
            f"more than {format_count(results.unit_count, results.unit_noun)} to show."
        )


def _describe_methods_with_errors(results: Results) -> Iterator[str]:
    for method in results.scored_methods:
        if method.has_known_errors:
            yield (
                f"The 2018 code with its known errors, {_quote_name(method)}, gets "
                f"{_format_score(method.pairwise)} between two {results.group_noun}s. "
                "It is shown for the record, and is not ranked."
            )
