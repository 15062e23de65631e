"""Look up the sex and the familiar variants of first names. All names are in lower case."""

import re
from functools import cache
from importlib import import_module

from nicknames import NickNamer

from novel_topology.characters.titles import FEMALE, MALE, UNKNOWN_SEX
from novel_topology.lang.language import Language
from novel_topology.text.tokenization import fold_accents

# A shorter stem is the prefix of too many names.
_MIN_STEM_LENGTH = 3
_DOUBLE_LETTER = re.compile(r"(.)\1")


@cache
def load_name_sexes(language: Language) -> dict[str, int]:
    """Return the sex of each first name of `language`. A unisex name has `UNKNOWN_SEX`."""
    male_names: set[str] = set()
    female_names: set[str] = set()
    for locale in language.first_names.faker_locales:
        provider = import_module(f"faker.providers.person.{locale}").Provider
        male_names.update(map(fold_accents, provider.first_names_male))
        female_names.update(map(fold_accents, provider.first_names_female))
    sexes = dict.fromkeys(male_names, MALE) | dict.fromkeys(female_names, FEMALE)
    return sexes | dict.fromkeys(male_names & female_names, UNKNOWN_SEX)


def is_nickname(nickname: str, name: str, language: Language) -> bool:
    """Return whether `nickname` is a listed or a regularly formed variant of `name`."""
    first_names = language.first_names
    # The first half of a compound name: Elizabeth for Elizabeth-Jane.
    if name.startswith(f"{nickname}-"):
        return True
    if nickname.startswith(name):
        suffix = nickname.removeprefix(name)
        pet_suffixes = first_names.pet_suffixes
        # The name's last letter may be doubled: Tibby for Tib.
        if suffix in pet_suffixes or suffix.removeprefix(name[-1:]) in pet_suffixes:
            return True
    if first_names.has_english_nicknames and name in _get_canonical_names(nickname):
        return True
    pair = (_normalize_spelling(nickname, language), _normalize_spelling(name, language))
    return pair in _parse_diminutives(language)


def is_clipped_name(nickname: str, name: str, language: Language) -> bool:
    """Return whether `nickname` is a prefix of `name`, with an optional suffix: Huck, Charley."""
    stem = _get_stem(nickname, language)
    return len(stem) >= _MIN_STEM_LENGTH and nickname != name and name.startswith(stem)


@cache
def _get_stem(nickname: str, language: Language) -> str:
    """Remove a clipped name's suffix, and the second of two equal letters before it."""
    stem = re.sub(rf"(?:{language.first_names.clipped_suffix})$", "", nickname)
    has_double_letter = len(stem) > _MIN_STEM_LENGTH and stem[-1] == stem[-2]
    return stem[:-1] if has_double_letter else stem


@cache
def _load_nick_namer() -> NickNamer:
    return NickNamer()


@cache
def _get_canonical_names(nickname: str) -> set[str]:
    return _load_nick_namer().canonicals_of(nickname)


@cache
def _normalize_spelling(name: str, language: Language) -> str:
    """Map the transliterations of one sound, and a double letter, to one spelling."""
    transliterations = language.first_names.transliterations
    if transliterations:
        name = re.sub("|".join(transliterations), lambda match: transliterations[match[0]], name)
    return _DOUBLE_LETTER.sub(r"\1", name)


@cache
def _parse_diminutives(language: Language) -> set[tuple[str, str]]:
    """Return the pairs of a diminutive and its first name, both in normalized spelling."""
    pairs: set[tuple[str, str]] = set()
    for entry in filter(None, language.first_names.diminutives.split(",")):
        name, *diminutives = (_normalize_spelling(word, language) for word in entry.split())
        pairs.update((diminutive, name) for diminutive in diminutives)
    return pairs
