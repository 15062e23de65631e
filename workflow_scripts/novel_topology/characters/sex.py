"""Infer the sex of aliases from titles, patronymics, pronouns and lists of first names."""

from collections import Counter, defaultdict

from novel_topology.characters.aliases import Alias
from novel_topology.characters.context import MentionContext
from novel_topology.characters.first_names import load_name_sexes
from novel_topology.characters.titles import (
    FAMILY_TITLE,
    FEMALE,
    MALE,
    UNKNOWN_SEX,
    UNMARRIED_RANK,
    WIFE_RANKS,
)

# The number of votes for each sex.
type _Votes = Counter[int]

# A pronoun has one vote. A titled mention and an entry in the lists of first names have more.
_TITLE_VOTES = 2
_NAME_LIST_VOTES = 3
# A sex wins with more than this multiple of the other's votes plus this margin.
_MAJORITY_RATIO = 1.5
_MAJORITY_MARGIN = 1
# The same for a woman's surname without a title, which is rare.
_FEMALE_SURNAME_RATIO = 2
_FEMALE_SURNAME_MARGIN = 5
# Pronouns are read after at most this many evenly spaced mentions of an alias.
_MAX_PRONOUN_SAMPLE_SIZE = 200


def assign_sexes(context: MentionContext, aliases: list[Alias], epithets: list[Alias]) -> None:
    """Set the `sex` of `aliases` and `epithets`. Call `assign_name_parts` first."""
    votes_by_part = _count_votes(context, aliases)
    male_surnames = {alias.surname for alias in aliases if alias.title.sex == MALE}
    for alias in aliases:
        has_male_title = alias.surname in male_surnames
        alias.sex = _infer_sex(alias, votes_by_part[alias.parts[0]], has_male_title)
    for epithet in epithets:
        epithet.sex = epithet.title.sex or _get_majority(_count_pronouns(context, epithet))


def mark_daughters(aliases: list[Alias]) -> None:
    """Set `family_has_daughter` if a surname has an unmarried title or several women's first names.

    Call `assign_sexes` first.
    """
    female_names = {
        (alias.first_name, alias.surname)
        for alias in aliases
        if alias.sex == FEMALE and alias.first_name
    }
    female_counts = Counter(surname for _, surname in female_names)
    unmarried_surnames = {alias.surname for alias in aliases if alias.title.rank == UNMARRIED_RANK}
    for alias in aliases:
        surname = alias.surname
        alias.family_has_daughter = surname in unmarried_surnames or female_counts[surname] > 1


def _infer_sex(alias: Alias, votes: _Votes, has_male_title: bool) -> int:
    """`has_male_title` is whether any alias has this alias's surname and a male title."""
    if alias.title.sex or alias.title == FAMILY_TITLE:
        return alias.title.sex
    if alias.patronymics:
        female_endings = alias.language.names.female_patronymic_endings
        return FEMALE if alias.patronymics[0].endswith(female_endings) else MALE
    if alias.first_name or not alias.surname:
        listed_sex = load_name_sexes(alias.language).get(alias.first_name, UNKNOWN_SEX)
        return _get_majority(votes) or listed_sex
    if votes[FEMALE] > _FEMALE_SURNAME_RATIO * votes[MALE] + _FEMALE_SURNAME_MARGIN:
        return FEMALE
    return MALE if has_male_title or _get_majority(votes) == MALE else UNKNOWN_SEX


def _count_votes(context: MentionContext, aliases: list[Alias]) -> dict[str, _Votes]:
    """Count the votes for the first part of each alias."""
    listed_sexes = load_name_sexes(context.document.language)
    votes_by_part: dict[str, _Votes] = defaultdict(Counter)
    for first_name in {alias.first_name for alias in aliases}:
        votes_by_part[first_name][listed_sexes.get(first_name, UNKNOWN_SEX)] += _NAME_LIST_VOTES
    for alias in aliases:
        if not alias.title.word:
            votes_by_part[alias.parts[0]] += _count_pronouns(context, alias)
        # A wife's title has no vote, because it may precede her husband's first name.
        elif alias.first_name and alias.title.rank not in WIFE_RANKS:
            votes_by_part[alias.first_name][alias.title.sex] += _TITLE_VOTES * len(alias.mentions)
    return votes_by_part


def _count_pronouns(context: MentionContext, alias: Alias) -> _Votes:
    step = 1 + len(alias.positions) // _MAX_PRONOUN_SAMPLE_SIZE
    return Counter(
        context.find_pronoun_sex(position, position + alias.word_count)
        for position in alias.positions[::step].tolist()
    )


def _get_majority(votes: _Votes) -> int:
    for sex, other_sex in ((MALE, FEMALE), (FEMALE, MALE)):
        if votes[sex] > _MAJORITY_RATIO * votes[other_sex] + _MAJORITY_MARGIN:
            return sex
    return UNKNOWN_SEX
