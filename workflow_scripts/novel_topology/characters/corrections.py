"""Apply a user's corrections to mentions: merge a name, drop it, or split off a new character."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from novel_topology.characters.mentions import Mention


class Correction(NamedTuple):
    """One row of a corrections table."""

    name: str
    """A bare name, a surface form or a character, matched case-insensitively."""
    target: str = ""
    """The character that the matching mentions are assigned to. If empty, they are dropped."""
    is_split: bool = False
    """Whether `target` is a new character rather than a name that occurs in the book."""
    start: int = 0
    end: int | None = None
    """Only mentions at positions from `start` to `end`, inclusive, are changed."""

    def matches(self, mention: Mention) -> bool:
        """Return whether the correction applies to `mention`."""
        if mention.position < self.start:
            return False
        if self.end is not None and mention.position > self.end:
            return False
        return self.name.lower() in _get_match_keys(mention)


type Corrections = Sequence[Correction]


def correct_characters(mentions: Sequence[Mention], corrections: Corrections) -> Sequence[Mention]:
    """Apply `corrections` in order, and return the remaining mentions."""
    for correction in corrections:
        character = _resolve_target(mentions, correction)
        corrected = []
        for mention in mentions:
            if not correction.matches(mention):
                corrected.append(mention)
            elif character:
                corrected.append(mention._replace(character=character))
        mentions = corrected
    return mentions


def correct_names(mentions: Sequence[Mention], corrections: Corrections) -> list[Mention]:
    """Reduce `mentions` to bare names without epithets, as in the paper, and correct those.

    Only corrections that drop a bare name or merge it into another one apply.
    """
    bare_mentions = [
        Mention(mention.position, mention.name) for mention in mentions if not mention.epithet
    ]
    if not corrections:
        return bare_mentions
    valid_targets = {mention.name.lower() for mention in bare_mentions} | {""}
    applicable = [
        correction
        for correction in corrections
        if not correction.is_split and correction.target.lower() in valid_targets
    ]
    return list(correct_characters(bare_mentions, applicable))


def find_unmatched_names(mentions: Sequence[Mention], corrections: Corrections) -> Iterator[str]:
    """Yield the names in `corrections` that match no mention, sorted and in lower case."""
    if not corrections:
        return
    known_names = {key for mention in mentions for key in _get_match_keys(mention)} | {""}
    referenced_names = set()
    for correction in corrections:
        referenced_names.add(correction.name.lower())
        if correction.is_split:
            known_names.add(correction.target.lower())
        else:
            referenced_names.add(correction.target.lower())
    yield from sorted(referenced_names - known_names)


def _resolve_target(mentions: Sequence[Mention], correction: Correction) -> str:
    """Return the character named by a merge's target, or else the one most often called so."""
    if correction.is_split or not correction.target:
        return correction.target
    key = correction.target.lower()
    candidates = [mention.character_name for mention in mentions if key in _get_match_keys(mention)]
    if not candidates:
        return correction.target
    exact_matches = [name for name in candidates if name.lower() == key]
    character, _ = Counter(exact_matches or candidates).most_common(1)[0]
    return character


def _get_match_keys(mention: Mention) -> tuple[str, str, str]:
    return mention.name.lower(), mention.form.lower(), mention.character.lower()
