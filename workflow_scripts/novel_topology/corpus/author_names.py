"""Map the spellings of each author's name to one canonical spelling."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from novel_topology.errors import InputError

type NameWords = tuple[str, ...]

MISSING_AUTHOR_VALUES = {"unknown", "anonymous", "anon", "anon.", "?", "-", "na", "n/a", "null"}
_LIFE_DATES = re.compile(r"[(,] ?\d{3,4}\?? ?[-–] ?(?:\d{3,4})?\??\)?")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")
_GENERATIONAL_SUFFIXES = {"jr", "sr", "fils", "pere", "ii", "iii"}
# A name with one of these words denotes several people, or someone other than the bearer.
_NON_EXPANSION_WORDS = {"and", "&", "pseudo", "not"}
_MIN_SURNAME_LENGTH = 3


def canonicalize_authors(authors: Iterable[str]) -> dict[str, str]:
    """Map each spelling to its author's canonical spelling.

    Case, accents, spacing, life dates and word order are ignored. A surname, alone or with
    initials, is merged into the only full name that it abbreviates.

    Parameters
    ----------
    authors : iterable of str
        One spelling for each book.

    Returns
    -------
    dict of str to str
        Placeholders such as "Unknown" map to "". The longest spelling is canonical. Ties go to
        one without a comma, then to title case, to the most frequent and to the alphabetically
        first.

    Raises
    ------
    InputError
        If a spelling abbreviates several full names.
    """
    spelling_counts = Counter(authors)
    words_by_spelling = {
        spelling: split_author_name(spelling)
        for spelling in spelling_counts
        if spelling.casefold() not in MISSING_AUTHOR_VALUES
    }

    def rank_spelling(spelling: str) -> tuple[int, bool, bool, int, str]:
        letter_count = len("".join(words_by_spelling[spelling]))
        book_count = spelling_counts[spelling]
        return -letter_count, "," in spelling, not spelling.istitle(), -book_count, spelling

    canonical = dict.fromkeys(spelling_counts, "")
    for spellings in _cluster_spellings(words_by_spelling):
        canonical |= dict.fromkeys(spellings, min(spellings, key=rank_spelling))
    return canonical


def split_author_name(author: str) -> NameWords:
    """Return the words of a name with the surname last, without case, accents or life dates."""
    decomposed = unicodedata.normalize("NFKD", _LIFE_DATES.sub("", author).casefold())
    unaccented = _ACCENTS_AND_APOSTROPHES.sub("", decomposed)
    parts = [re.findall(r"[^\s.,_-]+", part) for part in unaccented.split(",")]
    # "Austen, Jane" is inverted, but "Alexandre Dumas, fils" is not.
    if len(parts) > 1 and not _GENERATIONAL_SUFFIXES.issuperset(parts[1]):
        parts[0], parts[1] = parts[1], parts[0]
    return tuple(word for part in parts for word in part)


def _cluster_spellings(words_by_spelling: Mapping[str, NameWords]) -> list[list[str]]:
    """Return the spellings of each author."""
    names_by_surname = defaultdict(set)
    for name in filter(None, words_by_spelling.values()):
        names_by_surname[name[-1]].add(name)

    spellings_by_full_name = defaultdict(list)
    for spelling, name in words_by_spelling.items():
        full_names = _expand_name(name, names_by_surname[name[-1]]) if name else [name]
        if len(full_names) > 1:
            candidates = sorted(
                min(other for other, words in words_by_spelling.items() if words == full_name)
                for full_name in full_names
            )
            raise InputError(
                f"The author {spelling!r} may be {' or '.join(candidates)}. Write the full name."
            )
        spellings_by_full_name["".join(full_names[0]) or spelling].append(spelling)

    # Merge the clusters that differ only in word order, such as "Austen Jane" and "Jane Austen".
    clusters: dict[str, list[str]] = defaultdict(list)
    for key, spellings in spellings_by_full_name.items():
        longest_name = max((words_by_spelling[spelling] for spelling in spellings), key=len)
        clusters[" ".join(sorted(longest_name)) or key] += spellings
    return list(clusters.values())


def _expand_name(name: NameWords, candidates: Iterable[NameWords]) -> list[NameWords]:
    """Return the most complete `candidates` that `name` abbreviates, or else `name` itself."""
    expansions = [candidate for candidate in candidates if _is_abbreviation(name, candidate)]
    full_names = [
        expansion
        for expansion in expansions
        if not any(_is_abbreviation(expansion, other) for other in expansions)
    ]
    return full_names or [name]


def _is_abbreviation(short_name: NameWords, full_name: NameWords) -> bool:
    """Return whether `short_name` is `full_name` with initials, or nothing, before the surname."""
    surname = short_name[-1]
    if short_name == full_name or not surname.isalpha() or len(surname) < _MIN_SURNAME_LENGTH:
        return False
    if _NON_EXPANSION_WORDS.intersection(full_name):
        return False
    if len(short_name) == 1:
        return surname not in _GENERATIONAL_SUFFIXES
    return len(short_name) == len(full_name) and all(
        word in (full_word, full_word[0])
        for word, full_word in zip(short_name, full_name, strict=True)
    )
