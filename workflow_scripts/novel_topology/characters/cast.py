"""Group a novel's mentions into characters, and select the most frequent ones."""

import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from novel_topology.characters.corrections import Corrections, correct_characters, correct_names
from novel_topology.characters.mentions import Mention

_MIN_MENTIONS = 4
_MIN_MENTIONS_IN_SHORT_STORY = 3
_SHORT_STORY_WORDS = 5000
_MIN_CHARACTERS = 4
# A distance needs two names.
_MIN_BARE_NAMES = 2
_MAX_FORMS_IN_REPR = 4
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class Character(NamedTuple):
    """A character and its mentions.

    Attributes
    ----------
    name : str
        The most frequent spelling of the character's name.
    positions : list of int
        For each mention, the number of words before it, in ascending order.
    forms : mapping of str to int
        The count of each surface form, most frequent first.
    """

    name: str
    positions: list[int]
    forms: Mapping[str, int] = {}

    def format_forms(self, max_forms: int | None = None) -> str:
        """Format the first `max_forms` forms, as in "Emma (857), Miss Woodhouse (172)"."""
        form_counts = list(self.forms.items())[:max_forms]
        return ", ".join(f"{form} ({count})" for form, count in form_counts)


@dataclass(frozen=True, repr=False)
class Cast:
    """The most frequent characters of a novel. It can be indexed and iterated like a list.

    Attributes
    ----------
    characters : sequence of Character
        Most frequent first, with ties in alphabetical order.
    length : int
        The novel's length in words. Every position is below it.
    top : int
        The requested number of characters. A short story may have fewer.
    """

    characters: Sequence[Character]
    length: int
    top: int

    def __post_init__(self) -> None:
        for name, positions, *_ in self.characters:
            if not (positions and positions[0] >= 0 and positions[-1] < self.length):
                raise ValueError(
                    f"length is {self.length}, and every position of {name} must lie below it. "
                    "A character needs at least one position, and none may be negative."
                )

    @property
    def names(self) -> list[str]:
        """The characters' names, in order of rank."""
        return [character.name for character in self.characters]

    def __getitem__(self, rank: int) -> Character:
        return self.characters[rank]

    def __iter__(self) -> Iterator[Character]:
        return iter(self.characters)

    def __len__(self) -> int:
        return len(self.characters)

    def __repr__(self) -> str:
        width = max(map(len, self.names), default=0)
        lines = [f"A cast of {len(self)}, with their mentions:"]
        for character in self.characters:
            forms = character.format_forms(_MAX_FORMS_IN_REPR)
            lines.append(f"  {character.name:{width}} {len(character.positions):6,}  {forms}")
        return "\n".join(line.rstrip() for line in lines)


def rank_characters(mentions: Sequence[Mention], *, ascii_case: bool = False) -> list[Character]:
    """Group `mentions` by character, case-insensitively, and sort by descending frequency.

    Ties are in alphabetical order. Each character is named by its most frequent spelling.
    `ascii_case` reproduces a bug of the 2018 code, for which RENÉE and Renée are two characters.
    """
    mentions_by_spelling = defaultdict(list)
    for mention in mentions:
        mentions_by_spelling[mention.character_name].append(mention)

    mentions_by_key: dict[str, list[Mention]] = defaultdict(list)
    names_by_key: dict[str, str] = {}
    for spelling in _sort_by_frequency(mentions_by_spelling):
        key = spelling.translate(_ASCII_LOWER) if ascii_case else spelling.lower()
        mentions_by_key[key] += mentions_by_spelling[spelling]
        names_by_key.setdefault(key, spelling)
    return [
        _make_character(names_by_key[key], mentions_by_key[key])
        for key in _sort_by_frequency(mentions_by_key)
    ]


def _sort_by_frequency(mentions_by_name: Mapping[str, Sequence[Mention]]) -> list[str]:
    return sorted(mentions_by_name, key=lambda name: (-len(mentions_by_name[name]), name))


def _make_character(name: str, mentions: Sequence[Mention]) -> Character:
    positions = sorted(mention.position for mention in mentions)
    form_counts = Counter(mention.form or mention.name for mention in mentions)
    return Character(name, positions, dict(form_counts.most_common()))


def make_cast(
    mentions: Sequence[Mention],
    length: int,
    corrections: Corrections = (),
    *,
    top: int,
    bare_names: bool = False,
    ascii_case: bool = False,
) -> Cast:
    """Select a novel's most frequent characters.

    Parameters
    ----------
    mentions : sequence of Mention
    length : int
        The novel's length in words.
    corrections : sequence of Correction
        Applied in order before ranking.
    top : int
        The maximum number of characters.
    bare_names : bool
        Rank bare names instead of resolved characters, as in the paper. Only characters are
        subject to `get_min_mentions`.
    ascii_case : bool
        Fold the case of ASCII letters only, as the 2018 code did.

    Returns
    -------
    Cast
        Most frequent first, with ties in alphabetical order.
    """
    if bare_names:
        ranked = rank_characters(correct_names(mentions, corrections), ascii_case=ascii_case)
    else:
        ranked = rank_characters(correct_characters(mentions, corrections), ascii_case=ascii_case)
        min_mentions = get_min_mentions(length)
        ranked = [character for character in ranked if len(character.positions) >= min_mentions]
    return Cast(ranked[:top], length, top)


def get_min_mentions(length: int) -> int:
    """Return the number of mentions that a character needs in a book of `length` words.

    A rarer name is usually an exclamation, an allusion or a tagging error.
    """
    return _MIN_MENTIONS_IN_SHORT_STORY if length < _SHORT_STORY_WORDS else _MIN_MENTIONS


def find_cast_problem(
    mentions: Sequence[Mention],
    length: int,
    corrections: Corrections,
    min_names: int,
    *,
    character_count: int | None = None,
) -> str:
    """Return why a book's cast is too small to be scored, or "" if it is usable.

    `min_names` is the setting `characters.fewest`. A caller that has already built the complete
    cast passes its size as `character_count`.
    """
    if character_count is None:
        character_count = len(make_cast(mentions, length, corrections, top=max(min_names, 1)))
    name_count = len(rank_characters(correct_names(mentions, corrections)))
    min_bare_names = min(min_names, _MIN_BARE_NAMES)
    min_characters = min(min_names, _MIN_CHARACTERS)
    if max(name_count, character_count) < min_names or name_count < min_bare_names:
        problem = f"has {name_count} of the {min_names} names needed."
    elif character_count < min_characters:
        problem = (
            f"has {character_count} of the {min_characters} characters needed, as its other names "
            f"are used fewer than {get_min_mentions(length)} times."
        )
    else:
        return ""
    return f"{problem} To score its cast all the same, lower characters.fewest."
