"""Merge clusters that denote one character although their names differ.

Each public function sorts `clusters` by frequency, and modifies the list in place.
"""

from itertools import combinations, product

from novel_topology.characters.addressees import find_addressees
from novel_topology.characters.clusters import MentionCluster, sort_by_frequency
from novel_topology.characters.context import MentionContext
from novel_topology.characters.first_names import is_clipped_name, is_nickname
from novel_topology.characters.positions import compute_scene_overlap, count_cooccurrences
from novel_topology.characters.titles import FAMILY_RANK, NOBLE_RANKS

# To bound the work, only this many of the most frequent clusters can absorb another.
_MAX_TARGET_CLUSTERS = 60
# The same bound for the clusters that may be nicknames, and for those that may alternate.
_MAX_NICKNAME_CLUSTERS = 240
_MAX_ALTERNATING_CLUSTERS = 20

# Paul is not Pauline, so a common prefix counts only for a name up to this rate of narration.
_MAX_CLIPPED_NARRATION_RATE = 0.25
# The narrator uses both of two names if the lower of their rates of narration reaches this.
_BOTH_NARRATED_RATE = 0.5
# Without a common surname, a name and its nickname need this `compute_scene_overlap`.
_MIN_NICKNAME_SCENE_OVERLAP = 0.25
# Their coreference log odds must exceed the first, or the second if the narrator uses both.
_NICKNAME_LOG_ODDS_THRESHOLD = -2
_NARRATED_NICKNAME_LOG_ODDS_THRESHOLD = -0.5

# The coreference log odds of a form of address and its addressee must exceed this.
_ADDRESSEE_LOG_ODDS_THRESHOLD = -0.3

# Context is the only evidence for alternating names, so they need a high overlap and high odds.
_MIN_ALTERNATING_SCENE_OVERLAP = 0.5
_MIN_ALTERNATING_LOG_ODDS = 4


def merge_nicknames(context: MentionContext, clusters: list[MentionCluster]) -> None:
    """Merge Lizzy with Elizabeth, Mitya with Dmitri, and Huck with Huckleberry."""
    sort_by_frequency(clusters)
    names_by_cluster = {cluster: _get_possible_first_names(cluster) for cluster in clusters}
    # Starting with the rarest, a merge does not change the index of any remaining cluster.
    for index in reversed(range(min(len(clusters), _MAX_NICKNAME_CLUSTERS))):
        source = clusters[index]
        targets = [
            target
            for target in clusters[: min(index, _MAX_TARGET_CLUSTERS)]
            if _is_nickname_pair(context, source, target, names_by_cluster)
        ]
        if targets:
            target = max(
                targets, key=lambda other: count_cooccurrences(source.positions, other.positions)
            )
            names_by_cluster[target] |= names_by_cluster[source]
            _merge_clusters(clusters, source, target)


def merge_addressees(context: MentionContext, clusters: list[MentionCluster]) -> None:
    """Merge a form of address with the cluster that responds to it: "Aunt Juley" is Mrs. Munt."""
    sort_by_frequency(clusters)
    for source in clusters[:_MAX_TARGET_CLUSTERS]:
        others = [other for other in clusters[:_MAX_TARGET_CLUSTERS] if other is not source]
        for target in find_addressees(context, source.aliases, others):
            log_odds = context.compute_coreference_log_odds(source.positions, target.positions)
            if log_odds > _ADDRESSEE_LOG_ODDS_THRESHOLD:
                if _are_complementary(source, target):
                    _merge_clusters(clusters, source, target)
                # Only the most probable addressee is considered.
                break


def merge_alternating(context: MentionContext, clusters: list[MentionCluster]) -> None:
    """Merge clusters that share most scenes but hardly a clause: "the Canadian" is Ned Land."""
    sort_by_frequency(clusters)
    for target, source in combinations(clusters[:_MAX_ALTERNATING_CLUSTERS], 2):
        if target in clusters and source in clusters and _are_alternating(context, source, target):
            _merge_clusters(clusters, source, target)


def _get_possible_first_names(cluster: MentionCluster) -> set[str]:
    return {alias.parts[0] for alias in cluster.aliases if alias.first_name or not alias.surname}


def _is_nickname_pair(
    context: MentionContext,
    first: MentionCluster,
    second: MentionCluster,
    names_by_cluster: dict[MentionCluster, set[str]],
) -> bool:
    language = context.document.language
    names = names_by_cluster[first]
    other_names = names_by_cluster[second]
    if not names or not other_names:
        return False
    name_pairs = [*product(names, other_names), *product(other_names, names)]
    is_known_variant = any(is_nickname(short, full, language) for short, full in name_pairs)
    # A first name may occur with or without a patronymic: "Makar Alexievitch", "Makar Dievushkin".
    if names & other_names and first.patronymic_prefixes != second.patronymic_prefixes:
        is_known_variant = True
    is_variant = is_known_variant or any(
        is_clipped_name(short, full, language) for short, full in name_pairs
    )
    if not is_variant or not _are_consistent(first, second):
        return False
    return _fits_nickname_context(context, first, second, is_known_variant)


def _fits_nickname_context(
    context: MentionContext, first: MentionCluster, second: MentionCluster, is_known_variant: bool
) -> bool:
    """`is_known_variant` is False if the only evidence in the names is a common prefix."""
    has_common_surname = bool(first.surnames & second.surnames)
    narration_rate = min(
        context.compute_narration_rate(first.positions),
        context.compute_narration_rate(second.positions),
    )
    has_only_common_prefix = not is_known_variant and not has_common_surname
    if has_only_common_prefix and narration_rate > _MAX_CLIPPED_NARRATION_RATE:
        return False
    # A narrator does not call Sir Thomas "Tom". That name denotes his son.
    if narration_rate > _BOTH_NARRATED_RATE and (first.ranks ^ second.ranks) & NOBLE_RANKS:
        return False
    overlap = compute_scene_overlap(first.positions, second.positions)
    if not has_common_surname and overlap < _MIN_NICKNAME_SCENE_OVERLAP:
        return False
    log_odds = context.compute_coreference_log_odds(first.positions, second.positions)
    if narration_rate < _BOTH_NARRATED_RATE:
        return log_odds > _NICKNAME_LOG_ODDS_THRESHOLD
    return log_odds > _NARRATED_NICKNAME_LOG_ODDS_THRESHOLD


def _are_alternating(
    context: MentionContext, first: MentionCluster, second: MentionCluster
) -> bool:
    if first.sex * second.sex <= 0 or not _are_complementary(first, second):
        return False
    # Two surnames without first names nearly always denote two characters.
    if all(cluster.parts and not cluster.first_names for cluster in (first, second)):
        return False
    if compute_scene_overlap(first.positions, second.positions) < _MIN_ALTERNATING_SCENE_OVERLAP:
        return False
    log_odds = context.compute_coreference_log_odds(first.positions, second.positions)
    return log_odds >= _MIN_ALTERNATING_LOG_ODDS


def _are_complementary(first: MentionCluster, second: MentionCluster) -> bool:
    """Return whether the clusters are consistent, and at most one has a first name."""
    return _are_consistent(first, second) and not (first.first_names and second.first_names)


def _are_consistent(first: MentionCluster, second: MentionCluster) -> bool:
    """Return whether neither cluster is a family, and their frequent aliases do not conflict."""
    first = first.drop_rare_aliases()
    second = second.drop_rare_aliases()
    return not (
        first.sex * second.sex < 0
        or FAMILY_RANK in first.ranks | second.ranks
        or _are_conflicting(first.ranks, second.ranks)
        or _are_conflicting(first.surnames, second.surnames)
        or _are_conflicting(first.patronymic_prefixes, second.patronymic_prefixes)
    )


def _are_conflicting(first: set[str], second: set[str]) -> bool:
    """An empty set means that the value is unknown, so it conflicts with nothing."""
    return bool(first and second and first.isdisjoint(second))


def _merge_clusters(
    clusters: list[MentionCluster], source: MentionCluster, target: MentionCluster
) -> None:
    clusters.remove(source)
    target.extend(source.aliases, source.mentions)
