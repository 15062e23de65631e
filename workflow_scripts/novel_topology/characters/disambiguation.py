"""Choose the referent of each mention of an alias that fits several clusters."""

import numpy as np

from novel_topology.characters.addressees import find_vocatives
from novel_topology.characters.aliases import Alias
from novel_topology.characters.clusters import MentionCluster
from novel_topology.characters.context import MentionContext
from novel_topology.characters.positions import SCENE_WINDOW, compute_nearest_distances

# A cluster does not compete for an alias that has more than this many times its mentions.
_MAX_ALIAS_TO_COMPETITOR_RATIO = 10
# The default is dominant if it is in at least this many times any competitor's scenes.
_DOMINANCE_RATIO = 2
# A dominant default's distance counts only beyond one scene, and is then divided by this.
_DOMINANT_DISTANCE_DIVISOR = 4


def choose_referents(
    context: MentionContext, alias: Alias, default: MentionCluster, candidates: list[MentionCluster]
) -> list[MentionCluster]:
    """Return the cluster of each mention of `alias`: `default`, unless a candidate is nearer.

    A candidate that is rarely in the alias's scenes must be much nearer. Ties go to `default`, and
    then to the earlier of `candidates`.
    """
    positions = alias.positions
    competitors = [
        cluster
        for cluster in candidates
        if cluster is not default
        and _MAX_ALIAS_TO_COMPETITOR_RATIO * len(cluster.mentions) >= len(alias.mentions)
        and (cluster.sex or not alias.sex)
    ]
    if not competitors:
        return [default] * len(positions)

    default_positions = default.positions
    competitor_positions = [cluster.positions for cluster in competitors]
    is_ambiguous = np.ones(len(positions), dtype=bool)
    if alias.is_titled_name:
        # In narration a titled name has one referent, but as a vocative it fits any relative.
        is_ambiguous = np.isin(positions, find_vocatives(context, alias))
        default_positions = context.select_narrated(np.union1d(default_positions, positions))
        competitor_positions = list(map(context.select_narrated, competitor_positions))
    if not len(default_positions):
        return [default] * len(positions)

    competitor_distances = np.array(
        [compute_nearest_distances(positions, targets) for targets in competitor_positions]
    )
    competitor_distances[competitor_distances > SCENE_WINDOW] = np.inf
    default_distances = compute_nearest_distances(positions, default_positions)
    competitor_scene_count = np.isfinite(competitor_distances).sum(axis=1).max()
    default_scene_count = np.sum(default_distances <= SCENE_WINDOW)
    if default_scene_count >= _DOMINANCE_RATIO * competitor_scene_count:
        default_distances = (default_distances - SCENE_WINDOW) / _DOMINANT_DISTANCE_DIVISOR

    referents = [default, *competitors]
    nearest_indices = np.argmin([default_distances, *competitor_distances], axis=0)
    return [referents[index] for index in np.where(is_ambiguous, nearest_indices, 0).tolist()]
