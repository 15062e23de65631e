"""Group mentions into aliases. An alias is one name with one title, such as "Miss Bennet"."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from novel_topology.characters.mentions import Mention
from novel_topology.characters.positions import Positions
from novel_topology.characters.titles import (
    FAMILY_TITLE,
    FEMALE,
    MARRIED_RANK,
    NO_TITLE,
    UNKNOWN_SEX,
    Title,
    format_title,
    parse_title,
)
from novel_topology.lang.language import Language
from novel_topology.text.document import TokenizedDocument
from novel_topology.text.tokenization import fold_accents, tokenize


@dataclass(eq=False)
class Alias:
    """The mentions that have the same name and equivalent titles, or the same epithet.

    Attributes
    ----------
    title : Title
    parts : tuple of str
        The result of `split_name`. It is empty for an epithet.
    language : Language
    mentions : list of Mention
        Sorted by position.
    first_name, surname : str
        One of `parts`, or "". `name_parts.assign_name_parts` sets both.
    sex : int
        `sex.assign_sexes` sets it.
    family_has_daughter : bool
        Whether the book seems to have a daughter of this surname. `sex.mark_daughters` sets it.
    """

    title: Title
    parts: tuple[str, ...]
    language: Language
    mentions: list[Mention] = field(default_factory=list)
    first_name: str = ""
    surname: str = ""
    sex: int = UNKNOWN_SEX
    family_has_daughter: bool = False

    @cached_property
    def positions(self) -> Positions:
        """The positions of `mentions`."""
        return np.array([mention.position for mention in self.mentions])

    @cached_property
    def word_count(self) -> int:
        """The number of words in the name, without its title."""
        return len(tokenize(self.name))

    @cached_property
    def patronymics(self) -> list[str]:
        """The `parts` after the first that are patronymics."""
        return [part for part in self.parts[1:] if is_patronymic(part, self.language)]

    @property
    def name(self) -> str:
        """The name as it is written, without its title."""
        return self.mentions[0].name

    @property
    def most_frequent_form(self) -> str:
        """The most frequent surface form, or the earliest of several."""
        return Counter(mention.form for mention in self.mentions).most_common(1)[0][0]

    @property
    def is_epithet(self) -> bool:
        """Whether this is a description and not a name."""
        return not self.parts

    @property
    def is_full_name(self) -> bool:
        """Whether the name has several parts."""
        return len(self.parts) > 1

    @property
    def is_bare_name(self) -> bool:
        """Whether the name has one part and no title."""
        return len(self.parts) == 1 and not self.title.word

    @property
    def is_titled_name(self) -> bool:
        """Whether a title precedes the name. In an epithet, the title is the noun itself."""
        return bool(self.title.word and self.parts)


def split_name(name: str, language: Language) -> tuple[str, ...]:
    """Return the parts by which `name` is compared, in lower case without accents or particles.

    "Jean-Paul" and "St. Clair" are one part each.
    """
    names = language.names
    saint_prefix = rf"\b(?:{names.saint_prefix})\.? "
    words = re.sub(saint_prefix, names.saint_normal_form, fold_accents(name)).split()
    parts = [word for word in words[:-1] if word not in names.particles] + words[-1:]
    for particle in names.elided_particles:
        parts = [part.removeprefix(particle) for part in parts]
    return tuple(parts)


def is_patronymic(part: str, language: Language) -> bool:
    """Return whether `part` has a patronymic ending after at least two letters."""
    return re.search(rf"..(?:{language.names.patronymic})$", part) is not None


def extract_aliases(document: TokenizedDocument, mentions: Iterable[Mention]) -> list[Alias]:
    """Set each mention's `form`, and group the mentions by `Title` and name."""
    language = document.language
    aliases: dict[tuple[Title, str], Alias] = {}
    for mention in sorted(mentions):
        title, form = _find_title_and_form(document, mention)
        key = (title, mention.name)
        if key not in aliases:
            aliases[key] = Alias(title, split_name(mention.name, language), language)
        aliases[key].mentions.append(Mention(mention.position, mention.name, form=form))
    return list(aliases.values())


def starts_territorial_title(document: TokenizedDocument, position: int) -> bool:
    """Return whether the word at `position` starts a title such as "Earl of Leicester"."""
    if position < 0:
        return False
    language = document.language
    word = document.words[position]
    is_peer = word.istitle() and language.fold_case(word) in language.titles.peerage
    return is_peer and document.get_next_word(position) in language.entity_cues.estate_prepositions


def _find_title_and_form(document: TokenizedDocument, mention: Mention) -> tuple[Title, str]:
    """Return the title nearest to the name, and the surface form of both without any initials."""
    language = document.language
    cues = language.character_cues
    name = mention.name
    stop = mention.position + len(tokenize(name))
    if document.is_honorific_suffix(stop):
        name += f"-{language.fold_stem(document.words[stop])}"

    start = _find_particles_start(document, mention.position)
    particles = document.words[start : mention.position]
    while _follows_initial(document, start):
        start -= 1
    title_word = document.get_previous_word(start).removeprefix(cues.elided_article)
    if _is_used_as_title(document, start - 1, title_word):
        words = [format_title(title_word, language), *map(language.fold_case, particles), name]
        return parse_title(title_word, language), " ".join(words)

    # "La Levaque" is Levaque's wife, and "les Levaque" are the household.
    article = document.get_previous_word(mention.position)
    if article in cues.wife_articles:
        return Title(article, FEMALE, MARRIED_RANK), f"{article} {name}"
    if article in cues.family_articles:
        return FAMILY_TITLE, f"{cues.family_articles[0]} {name}"
    return NO_TITLE, name


def _find_particles_start(document: TokenizedDocument, name_start: int) -> int:
    """Return the start of the particles and the territorial preposition before a name."""
    language = document.language
    start = name_start
    while document.get_previous_word(start) and language.is_particle(document.words[start - 1]):
        start -= 1
    return start - 1 if starts_territorial_title(document, start - 2) else start


def _follows_initial(document: TokenizedDocument, position: int) -> bool:
    if position == 0 or document.gaps[position] != ". ":
        return False
    word = document.words[position - 1]
    if len(word) != 1 or not word.isupper():
        return False
    return word not in document.language.names.non_initials and not document.language.is_title(word)


def _is_used_as_title(document: TokenizedDocument, position: int, folded_word: str) -> bool:
    language = document.language
    if folded_word not in language.titles.words or folded_word in language.titles.adjectives:
        return False
    if not document.words[position].islower():
        return True
    # In "her father Ann was devoted to", the noun is no title.
    is_noun = document.get_previous_word(position) in language.character_cues.noun_determiners
    return not is_noun and folded_word not in language.titles.capitalized_only
