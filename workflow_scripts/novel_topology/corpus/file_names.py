"""Parse the author and the title from file names such as Eliot_Romola and George_Eliot_Romola.

File names are parsed before any book's language is known, so the word lists are multilingual.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from novel_topology.lang.language import parse_words

AUTHOR_SEPARATOR = re.compile("_-_| - ")
# These words start a title, and never continue a name.
_TITLE_START_WORDS = parse_words(
    "the a an of in on at to and my our mr mrs miss sir lady les la le l une un der die das el il "
    "vol volume part book chapter novel text story"
)
# Few novelists have one of these as a surname, so a surname is likely to follow.
_FIRST_NAMES = parse_words(
    "agatha alexandre alfred ann anna anne anthony anton arnold arthur benjamin bram charles "
    "charlotte daniel david dorothy edgar edith edward elizabeth emily emile émile ernest fanny "
    "frances francis friedrich fyodor george gustave guy harriet heinrich henri henry henryk "
    "herbert herman honore honoré ivan jack jane jean johann john jonathan joseph jules karl kate "
    "katherine leo louis louisa margaret maria marie mark mary nathaniel oscar paul peter pierre "
    "rhoda richard robert rudyard samuel sarah stephen theodor theodore thomas victor virginia "
    "walter wilhelm wilkie william"
)
# "ENG18440" and "1342" are catalogue numbers, whereas "Author1" can be a name.
_CATALOG_NUMBER = re.compile(r"\d{3}|^\d+$")
_NAME_WORD = re.compile(r"[^\W\d][^\d ]*")
_NUMBERING = re.compile(
    r"(?:(?:vol(?:ume)?|part|ch(?:ap(?:ter)?)?)(?![a-z])|\d+|\b(?:i{1,3}|iv)\b|\W)*+"
)


def get_author_prefix(stem: str) -> str:
    """Return the text before the first separator, or "" if it is a number or starts a title."""
    if AUTHOR_SEPARATOR.search(stem):
        prefix, title = AUTHOR_SEPARATOR.split(stem, maxsplit=1)
    else:
        prefix, _, title = stem.partition("_")
    if not title or _CATALOG_NUMBER.search(prefix) or _is_title_start(prefix):
        return ""
    return prefix


def parse_file_stems(stems: Sequence[str]) -> tuple[dict[str, tuple[str, str]], list[str]]:
    """Return the author and the title in each stem, and an error for each ambiguous stem."""
    parsed = {}
    for stem in stems:
        author = get_author_prefix(stem)
        title = stem.removeprefix(author).lstrip("_- ") if author else stem
        parsed[stem] = (author, title)

    # Without a dash, the author's name may extend past the first underscore.
    underscore_stems = [
        stem for stem, (author, _) in parsed.items() if author and not AUTHOR_SEPARATOR.search(stem)
    ]
    problems = []
    for stem, word_count in _count_author_words(underscore_stems, min_words=1):
        if word_count is None:
            problems.append(
                f"{stem} does not show where the author's name ends. "
                "Rename it to Author_Name_-_Title, or use one directory per author."
            )
        words = stem.split("_")
        title_start = word_count or 1
        parsed[stem] = ("_".join(words[:title_start]), "_".join(words[title_start:]))
    return parsed, problems


def _count_author_words(stems: Sequence[str], min_words: int) -> Iterator[tuple[str, int | None]]:
    """Yield each stem with the number of words in its author's name, or None if it is ambiguous.

    The first `min_words` are known to be part of the name. The next word is too if it always
    recurs with different titles, or if it follows a first name or an initial.
    """
    for prefix, group in _group_by_prefix(stems, min_words).items():
        subgroups = _group_by_prefix(group, min_words + 1).values()
        is_initial = len(prefix[-1].strip(".")) == 1 and len(subgroups) < len(group)
        expects_surname = prefix[-1] in _FIRST_NAMES or is_initial

        can_extend = []
        is_recurring = []
        for subgroup in subgroups:
            # George_Eliot_1 is an author's numbered book, but Eliot_Romola_1 a volume of a title.
            titles = {
                _get_title(stem, min_words + 1, allow_numbering=expects_surname)
                for stem in subgroup
            }
            next_word = subgroup[0].split("_")[min_words]
            is_extensible = _is_name_word(next_word) and "" not in titles
            can_extend.append(is_extensible)
            is_recurring.append(is_extensible and len(titles) > 1)

        has_surname = expects_surname and all(can_extend) and (any(is_recurring) or len(group) == 1)
        if all(is_recurring) or has_surname:
            yield from _count_author_words(group, min_words + 1)
        else:
            is_ambiguous = expects_surname and (all(can_extend) or any(is_recurring))
            for stem in group:
                yield stem, None if is_ambiguous else min_words


def _group_by_prefix(stems: Sequence[str], word_count: int) -> dict[tuple[str, ...], list[str]]:
    groups = defaultdict(list)
    for stem in stems:
        groups[tuple(stem.casefold().split("_")[:word_count])].append(stem)
    return groups


def _is_name_word(word: str) -> bool:
    return bool(_NAME_WORD.fullmatch(word)) and not _is_title_start(word)


def _is_title_start(word: str) -> bool:
    # A single letter may be an initial.
    return len(word) > 1 and word.casefold() in _TITLE_START_WORDS


def _get_title(stem: str, author_word_count: int, *, allow_numbering: bool) -> str:
    """Return the words after the author. A year or a volume number is seldom a title."""
    title = " ".join(stem.casefold().split("_")[author_word_count:])
    return title if allow_numbering or not _NUMBERING.fullmatch(title) else ""
