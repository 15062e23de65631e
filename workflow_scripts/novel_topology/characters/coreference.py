"""Decide whether an alias of one part refers to a cluster, by constraints and by log odds."""

from novel_topology.characters.addressees import MAX_VOCATIVE_NARRATION_RATE
from novel_topology.characters.aliases import Alias
from novel_topology.characters.clusters import MentionCluster
from novel_topology.characters.context import MentionContext
from novel_topology.characters.titles import (
    COMMONER_RANK,
    FAMILY_RANK,
    FEMALE,
    KNIGHT_RANK,
    MARRIED_RANK,
    MILITARY_RANKS,
    UNMARRIED_RANK,
    WIFE_RANKS,
)

# A cluster's alias imposes no rank on an alias that has at least this many times its mentions.
_NEGLIGIBLE_RANK_RATIO = 15
# The context's evidence is capped, because two relatives may share no clause in a whole book.
_MAX_CONTEXT_LOG_ODDS = 3.0

# Prior log odds, in the order in which `_compute_prior` tests their conditions.
# The alias is the cluster's first name, or its surname without a title.
_MATCHING_NAME_PRIOR = 5
# The alias is a surname, and the cluster has a different one, or none.
_CONFLICTING_SURNAME_PRIOR = -1
_NEW_SURNAME_PRIOR = 1
# The cluster is a junior member of the family that the alias denotes.
_JUNIOR_RELATIVE_PRIOR = -0.5
# The alias has a wife's rank that the cluster already has.
_MATCHING_WIFE_RANK_PRIOR = 2
# The alias and the cluster have different military ranks.
_PROMOTION_PRIOR = -1
# The alias has the title of an unmarried woman, of a wife, or any other or none.
_UNMARRIED_PRIOR = 3
_WIFE_PRIOR = 0.5
_DEFAULT_PRIOR = 2.5

# A junior relative has more than this many mentions by title and full name.
_JUNIOR_MENTION_THRESHOLD = 15
# These exceed this fraction (1/n) of the cluster's mentions, and stay below it of the alias's.
_JUNIOR_MENTION_RATIO = 3

# The narrator habitually uses an alias if narration has more than this count and this rate of it.
_HABITUAL_NARRATION_COUNT = 12
_HABITUAL_NARRATION_RATE = 0.3
# Subtracted from the prior if the narrator uses both the cluster's first name and the alias.
_FORMALITY_PENALTY = 4
# With no Miss Bailey in the book, Sylvia Bailey is probably Mrs. Bailey.
_ONLY_WOMAN_FORMALITY_PENALTY = 1
# A man whom the narrator calls both "William" and "Dobbin" may also be "Captain Dobbin".
_BARE_SURNAME_FORMALITY_PENALTY = 1.5


def is_compatible(alias: Alias, cluster: MentionCluster) -> bool:
    """Return whether sex and rank allow `alias`, which has one part, to refer to `cluster`."""
    rank = alias.title.rank
    cluster_ranks = cluster.ranks
    if rank == FAMILY_RANK or FAMILY_RANK in cluster_ranks:
        return cluster_ranks == {rank}
    if alias.sex * cluster.sex < 0 or (rank in WIFE_RANKS and cluster.sex != FEMALE):
        return False
    core = cluster.drop_rare_aliases()
    # Miss Lucas may become Mrs. Collins, but not Mrs. Lucas.
    if rank in WIFE_RANKS and UNMARRIED_RANK in core.ranks and len(cluster.surnames) <= 1:
        return rank in cluster_ranks
    established_ranks = {
        other.title.rank
        for other in core.aliases
        if other.title.rank
        and (alias.parts[0] in other.parts or other.title.rank == KNIGHT_RANK)
        and _NEGLIGIBLE_RANK_RATIO * len(other.mentions) > len(alias.mentions)
    }
    if not rank or not established_ranks or rank in established_ranks:
        return True
    # An officer may be promoted.
    return rank in MILITARY_RANKS and not MILITARY_RANKS.isdisjoint(established_ranks)


def compute_alias_log_odds(context: MentionContext, alias: Alias, cluster: MentionCluster) -> float:
    """Return the log odds that `alias`, which has one part, refers to `cluster` by default."""
    context_log_odds = context.compute_coreference_log_odds(alias.positions, cluster.positions)
    return _compute_prior(context, alias, cluster) + min(_MAX_CONTEXT_LOG_ODDS, context_log_odds)


def _compute_prior(context: MentionContext, alias: Alias, cluster: MentionCluster) -> float:
    part = alias.parts[0]
    rank = alias.title.rank
    if alias.first_name and part in cluster.first_names:
        return _MATCHING_NAME_PRIOR
    surnames = cluster.drop_rare_aliases().surnames or cluster.surnames
    if part in surnames and not alias.first_name and not alias.title.word:
        return _MATCHING_NAME_PRIOR
    if alias.surname and part not in surnames:
        return _CONFLICTING_SURNAME_PRIOR if surnames else _NEW_SURNAME_PRIOR
    if _is_junior_relative(alias, cluster):
        return _JUNIOR_RELATIVE_PRIOR
    cluster_ranks = cluster.ranks
    if rank in WIFE_RANKS and rank in cluster_ranks:
        return _MATCHING_WIFE_RANK_PRIOR
    if rank in MILITARY_RANKS and rank not in cluster_ranks and MILITARY_RANKS & cluster_ranks:
        return _PROMOTION_PRIOR
    if rank == UNMARRIED_RANK:
        return _UNMARRIED_PRIOR
    prior = _WIFE_PRIOR if rank in WIFE_RANKS else _DEFAULT_PRIOR
    return prior - _compute_formality_penalty(context, alias, cluster)


def _is_junior_relative(alias: Alias, cluster: MentionCluster) -> bool:
    """A book that always says "Mr. John Orme" does so to distinguish him from "Mr. Orme"."""
    if alias.title.rank not in (COMMONER_RANK, MARRIED_RANK):
        return False
    full_name_count = sum(
        len(other.mentions)
        for other in cluster.aliases
        if other.title == alias.title and other.is_full_name
    )
    lower_bound = max(_JUNIOR_MENTION_THRESHOLD, len(cluster.mentions) / _JUNIOR_MENTION_RATIO)
    return lower_bound < full_name_count < len(alias.mentions) / _JUNIOR_MENTION_RATIO


def _compute_formality_penalty(
    context: MentionContext, alias: Alias, cluster: MentionCluster
) -> float:
    """A narrator who uses both "George" and "Mr. Emerson" rarely means one character."""
    narrated_aliases = [other for other in cluster.aliases if _is_narrator_alias(context, other)]
    if not any(other.first_name and not other.surname for other in narrated_aliases):
        return 0
    if context.compute_narration_rate(alias.positions) <= MAX_VOCATIVE_NARRATION_RATE:
        return 0
    if alias.title.rank == MARRIED_RANK and not alias.family_has_daughter:
        return _ONLY_WOMAN_FORMALITY_PENALTY
    uses_bare_surname = any(
        other.parts == alias.parts and not other.title.word for other in narrated_aliases
    )
    if uses_bare_surname and alias.title.word not in alias.language.titles.plain_male:
        return _BARE_SURNAME_FORMALITY_PENALTY
    return _FORMALITY_PENALTY


def _is_narrator_alias(context: MentionContext, alias: Alias) -> bool:
    threshold = max(_HABITUAL_NARRATION_COUNT, _HABITUAL_NARRATION_RATE * len(alias.mentions))
    return len(context.select_narrated(alias.positions)) > threshold
