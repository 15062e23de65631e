"""Resolve bare names to characters, which completes the rows of the mention table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from novel_topology.characters.aliases import Alias, extract_aliases, split_name
from novel_topology.characters.clustering import cluster_aliases
from novel_topology.characters.clusters import MentionCluster, sort_by_frequency
from novel_topology.characters.context import MentionContext
from novel_topology.characters.epithets import find_epithets
from novel_topology.characters.mentions import Mention
from novel_topology.characters.name_parts import assign_name_parts
from novel_topology.characters.sex import assign_sexes, mark_daughters
from novel_topology.characters.titles import WIFE_RANKS

# A full name may be a relative's or a namesake's if one of its parts is rare. It is not displayed
# if the character's usual first name, or other bare name, is more than this many times as frequent.
_MAX_FIRST_NAME_TO_PART_RATIO = 100
_MAX_SURNAME_TO_PART_RATIO = 25


def resolve_characters(
    context: MentionContext, mentions: list[Mention], related_mentions: Iterable[Mention] = ()
) -> list[Mention]:
    """Assign each mention of a person's name to a character, and add the epithets.

    Parameters
    ----------
    context : MentionContext
    mentions : list of Mention
        The names that the tagger accepted. Only `position` and `name` are read.
    related_mentions : iterable of Mention
        Rare names that the tagger did not read. One is kept only if its character also has one of
        `mentions`, or an epithet.

    Returns
    -------
    list of Mention
        Sorted by position, with all fields set. The characters' names are unique, ignoring case.
        Of two characters with the same name, the less frequent gets another of its names, or else
        a suffix such as " (2)".
    """
    aliases = extract_aliases(context.document, [*mentions, *related_mentions])
    epithets = find_epithets(context, _collect_name_positions(aliases))
    assign_name_parts(aliases)
    assign_sexes(context, aliases, epithets)
    mark_daughters(aliases)
    clusters = cluster_aliases(context, aliases, epithets)
    sort_by_frequency(clusters)

    accepted_positions = {mention.position for mention in mentions}
    used_names: set[str] = set()
    resolved_mentions = []
    for cluster in clusters:
        if not any(
            mention.epithet or mention.position in accepted_positions
            for mention in cluster.mentions
        ):
            continue
        display_names = _generate_display_names(cluster)
        character = next(name for name in display_names if name.lower() not in used_names)
        used_names.add(character.lower())
        resolved_mentions += [
            Mention(mention.position, mention.name, character, mention.form, mention.epithet)
            for mention in cluster.mentions
        ]
    return sorted(resolved_mentions)


def _collect_name_positions(aliases: list[Alias]) -> set[int]:
    """Return the position of every word of every name."""
    positions: set[int] = set()
    for alias in aliases:
        for offset in range(alias.word_count):
            positions.update((alias.positions + offset).tolist())
    return positions


def _generate_display_names(cluster: MentionCluster) -> Iterator[str]:
    """Yield endless names in order of preference: full names, the main alias, numbered names."""
    main_alias = min(cluster.aliases, key=lambda alias: (alias.is_epithet, -len(alias.mentions)))
    if main_alias.is_bare_name:
        for alias in _find_full_names(cluster, main_alias):
            # Without its title, a wife's full name may be her husband's.
            yield alias.most_frequent_form if alias.title.rank in WIFE_RANKS else alias.name
    if main_alias.title.word or main_alias.is_epithet:
        yield main_alias.most_frequent_form
    else:
        yield main_alias.name
    for number in count(2):
        yield f"{main_alias.most_frequent_form} ({number})"


def _find_full_names(cluster: MentionCluster, bare_name: Alias) -> list[Alias]:
    """Return the aliases that extend `bare_name` by no rare part, the most frequent first."""
    part_counts: Counter[str] = Counter()
    for name, mention_count in Counter(mention.name for mention in cluster.mentions).items():
        for part in split_name(name, bare_name.language):
            part_counts[part] += mention_count
    main_part = bare_name.parts[0]
    ratio = _MAX_FIRST_NAME_TO_PART_RATIO if bare_name.first_name else _MAX_SURNAME_TO_PART_RATIO
    min_count = part_counts[main_part] / ratio
    full_names = [
        alias
        for alias in cluster.aliases
        if alias.is_full_name
        and main_part in alias.parts
        and all(part_counts[part] >= min_count for part in alias.parts)
    ]
    return sorted(full_names, key=lambda alias: -len(alias.mentions))
