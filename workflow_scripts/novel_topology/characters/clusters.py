"""The aliases and mentions that denote one character."""

from dataclasses import dataclass, field

import numpy as np

from novel_topology.characters.aliases import Alias
from novel_topology.characters.mentions import Mention
from novel_topology.characters.positions import Positions

# An alias is rare if its cluster has more than this many times its mentions.
_RARE_ALIAS_RATIO = 50
# Patronymics are compared by this many letters, because translators vary the rest.
_PATRONYMIC_PREFIX_LENGTH = 3


@dataclass(eq=False)
class MentionCluster:
    """One character. Instances compare by identity.

    Attributes
    ----------
    aliases : list of Alias
        The aliases that refer to this character by default.
    mentions : list of Mention
        All that refer to this character, including any of another cluster's alias. Not sorted.
    positions : ndarray of int, shape (len(mentions),)
        The positions of `mentions`, sorted. `extend` maintains them.
    parts : set of str
        The name parts of `aliases`. `extend` maintains them.
    """

    aliases: list[Alias] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    positions: Positions = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    parts: set[str] = field(default_factory=set)

    def extend(self, aliases: list[Alias], mentions: list[Mention]) -> None:
        """Add `aliases` and `mentions` to this cluster."""
        self.aliases += aliases
        for alias in aliases:
            self.parts.update(alias.parts)
        self.mentions += mentions
        positions = [mention.position for mention in self.mentions]
        self.positions = np.sort(np.array(positions, dtype=np.int64))

    def drop_rare_aliases(self) -> MentionCluster:
        """Return a new cluster that has only the frequent `aliases`, and no mentions.

        A rare alias may be a misprint, or denote another character.
        """
        mention_count = len(self.mentions)
        aliases = [
            alias
            for alias in self.aliases
            if _RARE_ALIAS_RATIO * len(alias.mentions) >= mention_count
        ]
        return MentionCluster(aliases)

    @property
    def sex(self) -> int:
        """The majority sex of `aliases`, weighted by their mentions. A tie is `UNKNOWN_SEX`."""
        return int(np.sign(sum(alias.sex * len(alias.mentions) for alias in self.aliases)))

    @property
    def first_names(self) -> set[str]:
        """The first names of `aliases`."""
        return {alias.first_name for alias in self.aliases} - {""}

    @property
    def surnames(self) -> set[str]:
        """The surnames of `aliases`."""
        return {alias.surname for alias in self.aliases} - {""}

    @property
    def ranks(self) -> set[str]:
        """The ranks of the titles of `aliases`."""
        return {alias.title.rank for alias in self.aliases} - {""}

    @property
    def patronymic_prefixes(self) -> set[str]:
        """The first letters of the patronymics of `aliases`."""
        return {
            patronymic[:_PATRONYMIC_PREFIX_LENGTH]
            for alias in self.aliases
            for patronymic in alias.patronymics
        }


def sort_by_frequency(clusters: list[MentionCluster]) -> None:
    """Sort `clusters` in place by descending mention count. Ties keep their order."""
    clusters.sort(key=lambda cluster: -len(cluster.mentions))
