"""The sex and the rank that a title implies."""

from typing import NamedTuple

from novel_topology.lang.language import Language, Rank

# Two sexes conflict if their product is negative, and are known to agree if it is positive.
MALE = 1
FEMALE = -1
UNKNOWN_SEX = 0

# Ranks are identifiers, to which each language maps its titles (`lang.language.Titles.ranks`).
COMMONER_RANK: Rank = "mr"
MARRIED_RANK: Rank = "mrs"
UNMARRIED_RANK: Rank = "miss"
KNIGHT_RANK: Rank = "sir"
NOBLEMAN_RANK: Rank = "lord"
NOBLEWOMAN_RANK: Rank = "lady"
WIFE_RANKS: frozenset[str] = frozenset({MARRIED_RANK, NOBLEWOMAN_RANK})
NOBLE_RANKS: frozenset[str] = frozenset({KNIGHT_RANK, NOBLEMAN_RANK, NOBLEWOMAN_RANK})
MILITARY_RANKS: frozenset[str] = frozenset({"captain", "major", "colonel", "general"})
# No title has this rank. It marks an alias that denotes a whole household.
FAMILY_RANK = "family"


class Title(NamedTuple):
    """The meaning of a title. The defaults represent the absence of one.

    Attributes
    ----------
    word : str
        The canonical spelling, in lower case.
    sex : int
        `MALE`, `FEMALE` or `UNKNOWN_SEX`.
    rank : str
        Different ranks imply different characters. "" is compatible with every rank.
    """

    word: str = ""
    sex: int = UNKNOWN_SEX
    rank: str = ""


NO_TITLE = Title()
FAMILY_TITLE = Title(FAMILY_RANK, UNKNOWN_SEX, FAMILY_RANK)


def parse_title(word: str, language: Language) -> Title:
    """Return the `Title` of a lower-case `word` in any of its spellings, or `NO_TITLE`."""
    titles = language.titles
    if word not in titles.words or word in titles.adjectives:
        return NO_TITLE
    canonical_word = titles.canonical_spellings.get(word, word)
    if canonical_word in titles.female:
        sex = FEMALE
    elif canonical_word in titles.neutral:
        sex = UNKNOWN_SEX
    else:
        sex = MALE
    return Title(canonical_word, sex, titles.rank_by_title.get(canonical_word, ""))


def format_title(word: str, language: Language) -> str:
    """Return the lower-case title `word` as it is printed before a name."""
    titles = language.titles
    if word in titles.printed:
        return titles.printed[word]
    return f"{word.capitalize()}." if word in titles.abbreviated else word.capitalize()
