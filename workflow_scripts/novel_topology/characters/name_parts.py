"""Classify the parts of names as first names or surnames, by their use in the whole book."""

from collections import defaultdict

from novel_topology.characters.aliases import Alias, is_patronymic
from novel_topology.characters.first_names import load_name_sexes
from novel_topology.characters.titles import MALE, NOBLEMAN_RANK

# Scores are in mentions of a full name: +1 for its first part and -1 for its last.
# For each alias whose title precedes first names: "Sir Giles".
_FIRST_NAME_TITLE_SCORE = 0.5
# For each untitled alias that is a listed first name. One use as a surname outweighs it.
_LISTED_FIRST_NAME_SCORE = 0.9
# For each mention after any other male title: "Mr. Orme".
_MALE_TITLE_SCORE = -0.25
# A bare name needs one use as a surname for this many mentions, as words also pair by chance.
_MAX_MENTIONS_PER_SURNAME_USE = 200


def assign_name_parts(aliases: list[Alias]) -> None:
    """Set each alias's `first_name` and `surname`. Both stay empty if there is no evidence."""
    scores = _compute_first_name_scores(aliases)
    for alias in aliases:
        first_part = alias.parts[0]
        if alias.is_full_name:
            alias.first_name = first_part
            if not is_patronymic(alias.parts[-1], alias.language):
                alias.surname = alias.parts[-1]
        elif scores[first_part] > 0:
            alias.first_name = first_part
        elif scores[first_part] < 0 or alias.title.sex:
            alias.surname = first_part


def _compute_first_name_scores(aliases: list[Alias]) -> dict[str, float]:
    """Score each part. A first name scores above 0, and a surname below."""
    scores: dict[str, float] = defaultdict(float)
    for alias in aliases:
        mention_count = len(alias.mentions)
        first_part = alias.parts[0]
        if alias.is_full_name:
            scores[first_part] += mention_count
            scores[alias.parts[-1]] -= mention_count
        elif alias.title.word in alias.language.titles.before_first_names:
            scores[first_part] += _FIRST_NAME_TITLE_SCORE
        elif alias.title.sex == MALE and alias.title.rank != NOBLEMAN_RANK:
            scores[first_part] += _MALE_TITLE_SCORE * mention_count
        elif not alias.title.word and first_part in load_name_sexes(alias.language):
            scores[first_part] += _LISTED_FIRST_NAME_SCORE
    for alias in aliases:
        tolerance = len(alias.mentions) / _MAX_MENTIONS_PER_SURNAME_USE
        if alias.is_bare_name and -tolerance < scores[alias.parts[0]] < 0:
            scores[alias.parts[0]] = 0
    return scores
