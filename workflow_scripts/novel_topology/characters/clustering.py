"""Cluster aliases greedily: full names, then shorter names, then epithets."""

from novel_topology.characters.addressees import count_responses, find_addressees, find_vocatives
from novel_topology.characters.aliases import Alias
from novel_topology.characters.clusters import MentionCluster
from novel_topology.characters.context import MentionContext
from novel_topology.characters.coreference import compute_alias_log_odds, is_compatible
from novel_topology.characters.disambiguation import choose_referents
from novel_topology.characters.mentions import Mention
from novel_topology.characters.merging import merge_addressees, merge_alternating, merge_nicknames
from novel_topology.characters.positions import compute_scene_overlap, count_cooccurrences
from novel_topology.characters.titles import FEMALE, MARRIED_RANK, WIFE_RANKS

# Weights in the choice of an alias's default cluster, where a common scene has the weight 1.
# A response to one of the alias's vocatives.
_RESPONSE_WEIGHT = 2
# A mention of the same name with another title: "Blanche" favours the cluster of "Mlle Blanche".
_SAME_NAME_WEIGHT = 0.25

# An epithet may refer to a cluster that has it as a title at least this often.
_MIN_TITLE_COUNT = 2
# Neither another cluster's count of the title, nor the epithet's, may exceed these multiples of it.
_MAX_TITLE_COUNT_RATIO = 4
_MAX_EPITHET_TO_TITLE_RATIO = 50
# The epithet and the cluster need this `compute_scene_overlap`.
_MIN_EPITHET_SCENE_OVERLAP = 0.25
# An epithet avoids repeating a name, so the two share more clauses than two names would. Their log
# odds may be negative by a constant, plus an amount for each mention in a common scene.
_EPITHET_LOG_ODDS_TOLERANCE = 1
_EPITHET_LOG_ODDS_TOLERANCE_PER_MENTION = 0.08


def cluster_aliases(
    context: MentionContext, aliases: list[Alias], epithets: list[Alias]
) -> list[MentionCluster]:
    """Return the characters that `aliases` and `epithets` denote.

    Both must have their name parts and sex. Each mention ends in exactly one cluster.
    """
    full_names = []
    first_names = []
    surnames = []
    for alias in sorted(aliases, key=_get_priority):
        if alias.is_full_name:
            full_names.append(alias)
        elif alias.surname or alias.title.rank == MARRIED_RANK:
            surnames.append(alias)
        else:
            first_names.append(alias)

    clusters: list[MentionCluster] = []
    for alias in full_names:
        _add_alias(context, clusters, alias, _find_containing_cluster(alias, clusters), [])
    # First names precede surnames, because they show in which scenes each relative is.
    for short_names in (first_names, surnames):
        for alias in short_names:
            _add_short_name(context, clusters, alias)
        merge_nicknames(context, clusters)
    for epithet in epithets:
        candidates = _find_title_holders(context, epithet, clusters)
        default = _choose_default_cluster(context, epithet, candidates)
        _add_alias(context, clusters, epithet, default, candidates)
    merge_addressees(context, clusters)
    merge_alternating(context, clusters)
    return clusters


def _get_priority(alias: Alias) -> tuple[object, ...]:
    """Sort longer names first, then more frequent ones, then alphabetically."""
    return -len(alias.parts), -len(alias.mentions), alias.parts, alias.title


def _add_alias(
    context: MentionContext,
    clusters: list[MentionCluster],
    alias: Alias,
    default: MentionCluster | None,
    candidates: list[MentionCluster],
) -> None:
    """Add `alias` to `default` or to a new cluster, and each of its mentions to its referent."""
    if default is None:
        default = MentionCluster()
        clusters.append(default)
    referents = choose_referents(context, alias, default, candidates)
    mentions_by_cluster: dict[MentionCluster, list[Mention]] = {default: []}
    for mention, referent in zip(alias.mentions, referents, strict=True):
        mentions_by_cluster.setdefault(referent, []).append(mention)
    for cluster, mentions in mentions_by_cluster.items():
        cluster.extend([alias] if cluster is default else [], mentions)


def _add_short_name(context: MentionContext, clusters: list[MentionCluster], alias: Alias) -> None:
    candidates = _find_name_holders(alias, clusters)
    addressees = _find_addressees_without_surname(context, alias, clusters) if candidates else []
    probable_clusters = [
        cluster
        for cluster in candidates + addressees
        if compute_alias_log_odds(context, alias, cluster) > 0
    ]
    default = _choose_default_cluster(context, alias, probable_clusters)
    _add_alias(context, clusters, alias, default, candidates)


def _find_containing_cluster(alias: Alias, clusters: list[MentionCluster]) -> MentionCluster | None:
    """Return the most frequent cluster with an alias that contains the full name `alias`."""
    candidates = [
        cluster
        for cluster in clusters
        if alias.parts[0] in cluster.parts
        and any(_contains_name(other, alias) for other in cluster.aliases)
    ]
    return max(candidates, key=lambda cluster: len(cluster.mentions), default=None)


def _contains_name(longer: Alias, shorter: Alias) -> bool:
    """Return whether the sexes fit, and the parts of `shorter` are a subsequence of `longer`'s."""
    if longer.sex != shorter.sex:
        # "Mrs. John Dashwood" is not John Dashwood, even if his sex is unknown.
        has_wife_title = longer.title.rank in WIFE_RANKS or shorter.title.rank in WIFE_RANKS
        if has_wife_title or longer.sex * shorter.sex < 0:
            return False
    # Each membership test consumes the iterator up to its match.
    remaining_parts = iter(longer.parts)
    return all(part in remaining_parts for part in shorter.parts)


def _find_name_holders(alias: Alias, clusters: list[MentionCluster]) -> list[MentionCluster]:
    """Return the compatible clusters whose names include the only part of `alias`."""
    part = alias.parts[0]
    candidates = [
        cluster for cluster in clusters if part in cluster.parts and is_compatible(alias, cluster)
    ]
    if not alias.surname or alias.title.word or alias.sex == FEMALE:
        return candidates
    # A bare surname denotes a man. Without one, it may be a rare alias of a more frequent woman.
    if non_female_candidates := [cluster for cluster in candidates if cluster.sex != FEMALE]:
        return non_female_candidates
    return [cluster for cluster in candidates if len(cluster.mentions) > len(alias.mentions)]


def _find_addressees_without_surname(
    context: MentionContext, alias: Alias, clusters: list[MentionCluster]
) -> list[MentionCluster]:
    """Return the clusters that respond to a titled surname, but have no full name in the book."""
    if not alias.surname or not alias.title.sex or alias.title.rank in WIFE_RANKS:
        return []
    addressees = find_addressees(context, [alias], clusters)
    return [cluster for cluster in addressees if cluster.sex and not cluster.surnames]


def _find_title_holders(
    context: MentionContext, epithet: Alias, clusters: list[MentionCluster]
) -> list[MentionCluster]:
    """Return the clusters that often have `epithet` as their title, and are in its scenes."""
    title_word = epithet.title.word
    if not title_word:
        return []
    title_counts = [
        sum(len(alias.mentions) for alias in cluster.aliases if alias.title.word == title_word)
        for cluster in clusters
    ]
    min_count = max(
        _MIN_TITLE_COUNT,
        max(title_counts, default=0) / _MAX_TITLE_COUNT_RATIO,
        len(epithet.mentions) / _MAX_EPITHET_TO_TITLE_RATIO,
    )
    return [
        cluster
        for cluster, title_count in zip(clusters, title_counts, strict=True)
        if title_count >= min_count and _fits_epithet_context(context, epithet, cluster)
    ]


def _fits_epithet_context(context: MentionContext, epithet: Alias, cluster: MentionCluster) -> bool:
    overlap = compute_scene_overlap(epithet.positions, cluster.positions)
    if overlap < _MIN_EPITHET_SCENE_OVERLAP:
        return False
    mention_count = min(len(cluster.positions), len(epithet.positions))
    tolerance = (
        _EPITHET_LOG_ODDS_TOLERANCE
        + _EPITHET_LOG_ODDS_TOLERANCE_PER_MENTION * overlap * mention_count
    )
    return context.compute_coreference_log_odds(epithet.positions, cluster.positions) > -tolerance


def _choose_default_cluster(
    context: MentionContext, alias: Alias, candidates: list[MentionCluster]
) -> MentionCluster | None:
    """Return the candidate that is most often in the alias's scenes, or else most frequent."""
    if len(candidates) <= 1:
        return candidates[0] if candidates else None
    vocatives = find_vocatives(context, alias)

    def score_cluster(cluster: MentionCluster) -> tuple[float, int]:
        same_name_count = sum(
            len(other.mentions) for other in cluster.aliases if other.parts == alias.parts
        )
        score = (
            count_cooccurrences(alias.positions, cluster.positions)
            + _RESPONSE_WEIGHT * count_responses(context, vocatives, cluster)
            + _SAME_NAME_WEIGHT * min(same_name_count, len(alias.mentions))
        )
        return score, len(cluster.mentions)

    return max(candidates, key=score_cluster)
