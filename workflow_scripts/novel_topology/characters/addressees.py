"""Find the characters whom an alias addresses, from the narration around its vocatives."""

import numpy as np

from novel_topology.characters.aliases import Alias
from novel_topology.characters.clusters import MentionCluster
from novel_topology.characters.context import MentionContext
from novel_topology.characters.positions import Positions, count_cooccurrences

# Above this rate of narration, an alias is the narrator's and not only a form of address.
MAX_VOCATIVE_NARRATION_RATE = 0.45
# Two mentions are in one exchange of dialogue if they are at most this many words apart.
_EXCHANGE_WINDOW = 60
# A form of address has this many vocatives, and at least one for every so many mentions.
_MIN_VOCATIVE_COUNT = 4
_MAX_MENTIONS_PER_VOCATIVE = 6
# A cluster with fewer mentions is not considered as an addressee.
_MIN_ADDRESSEE_MENTIONS = 4
# Narration names an addressee at this proportion of the vocatives, and at this many.
_MIN_RESPONSE_RATE = 0.35
_MIN_RESPONSE_COUNT = 4
# If either sex is unknown, any character in the scene qualifies, so more evidence is needed.
_MIN_RESPONSE_COUNT_IF_SEX_UNKNOWN = 8


def find_vocatives(context: MentionContext, alias: Alias) -> Positions:
    """Return the positions at which `alias` addresses a character."""
    title_length = 1 if alias.is_titled_name else 0
    is_vocative = [
        context.is_vocative(position - title_length, position + alias.word_count)
        for position in alias.positions.tolist()
    ]
    return alias.positions[is_vocative]


def count_responses(context: MentionContext, vocatives: Positions, cluster: MentionCluster) -> int:
    """Count the `vocatives` in whose exchange the narration mentions `cluster`."""
    narrated_positions = context.select_narrated(cluster.positions)
    return count_cooccurrences(vocatives, narrated_positions, _EXCHANGE_WINDOW)


def find_addressees(
    context: MentionContext, aliases: list[Alias], clusters: list[MentionCluster]
) -> list[MentionCluster]:
    """Return the `clusters` of a compatible sex that often respond to `aliases`.

    They are sorted by descending response count, and ties keep their order. The result is empty
    unless `aliases` are mainly forms of address.
    """
    positions = np.concatenate([alias.positions for alias in aliases])
    if context.compute_narration_rate(positions) > MAX_VOCATIVE_NARRATION_RATE:
        return []
    vocatives = np.sort(np.concatenate([find_vocatives(context, alias) for alias in aliases]))
    if len(vocatives) < max(_MIN_VOCATIVE_COUNT, len(positions) / _MAX_MENTIONS_PER_VOCATIVE):
        return []

    alias_sex = MentionCluster(aliases).sex
    response_counts = {}
    for cluster in clusters:
        if len(cluster.mentions) < _MIN_ADDRESSEE_MENTIONS:
            continue
        sex_agreement = cluster.sex * alias_sex
        if sex_agreement < 0:
            continue
        min_count = _MIN_RESPONSE_COUNT if sex_agreement else _MIN_RESPONSE_COUNT_IF_SEX_UNKNOWN
        response_count = count_responses(context, vocatives, cluster)
        if response_count >= max(min_count, _MIN_RESPONSE_RATE * len(vocatives)):
            response_counts[cluster] = response_count
    return sorted(response_counts, key=lambda cluster: -response_counts[cluster])
