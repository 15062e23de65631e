"""Read the gold mentions and aliases, and align them with the library's tokenization."""

import csv
import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from novel_topology.io.tables import read_records
from novel_topology.text.tokenization import WORD, tokenize

_ASCII_QUOTES = str.maketrans("‘’“”", "''\"\"")


class NormalizedMention(NamedTuple):
    """A mention without its titles and leading particles, in lower case."""

    position: int
    name: str


class GoldMention(NamedTuple):
    """An occurrence of one of a character's aliases."""

    position: int
    character: str


def normalize_mention(position, words, language) -> NormalizedMention:
    """Normalize the mention `words`, which starts at `position`. It keeps at least one word."""
    name = [language.fold_stem(word) for word in words]
    while True:
        without_particle = name[1:] if name[0] in language.names.particles else name
        stripped = language.strip_titles(without_particle)
        if not stripped or stripped == name:
            return NormalizedMention(position + len(words) - len(name), " ".join(name))
        name = stripped


def read_gold_mentions(path, language) -> tuple[str, set[NormalizedMention]]:
    """Return a detokenized text and its mentions, given the table of their character offsets.

    The text is in the .txt file of the same name, with spaces around punctuation. Detokenizing
    removes only spaces, so the number of other characters before a mention does not change.
    """
    spaced_text = path.with_suffix(".txt").read_text(encoding="utf-8").translate(_ASCII_QUOTES)
    text = _detokenize(spaced_text)
    spaced_offsets = _find_non_space_offsets(spaced_text)
    offsets = _find_non_space_offsets(text)
    word_ends = [match.end() for match in WORD.finditer(text)]
    words = tokenize(text)
    mentions = set()
    for line in path.read_text(encoding="utf-8").splitlines():
        spaced_start, spaced_stop = map(int, line.split("\t")[:2])
        first_offset = offsets[bisect_left(spaced_offsets, spaced_start)]
        last_offset = offsets[bisect_left(spaced_offsets, spaced_stop) - 1]
        first_word = bisect_left(word_ends, first_offset + 1)
        last_word = bisect_left(word_ends, last_offset + 1)
        if not text[last_offset].isalnum():
            last_word -= 1
        if last_word >= first_word:
            mentions.add(normalize_mention(first_word, words[first_word : last_word + 1], language))
    return text, mentions


def read_english_aliases(path) -> list[tuple[str, str]]:
    """Return the (alias, character) pairs of a novel of the Project Dialogism Novel Corpus."""
    return [(row["alias"], row["character"]) for row in read_records(path)]


def read_french_aliases(path) -> list[tuple[str, str]]:
    """Return the (alias, character) pairs of a novel of the corpus 7-romans."""
    with path.open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["Type"] == "PER"]
    return [(row["Form"].replace(" ' ", "'"), row["Entity"]) for row in rows]


def match_aliases(text, aliases, language, excluded_articles) -> dict[int, GoldMention]:
    """Find the aliases in `text`, longest first, and return the mention that covers each word.

    An alias is ignored if it belongs to several characters, or starts with an excluded article.
    """
    character_by_alias = _index_aliases(aliases, language, excluded_articles)
    stems = [language.strip_affixes(word) for word in tokenize(text)]
    folded_stems = [language.fold_case(stem) for stem in stems]
    mention_by_position = {}
    for length in sorted(set(map(len, character_by_alias)), reverse=True):
        for start in range(len(stems) - length + 1):
            character = character_by_alias.get(tuple(folded_stems[start : start + length]))
            if not character:
                continue
            span = range(start, start + length)
            # Matching ignores case, since the lists capitalize differently. But "may" is not May.
            has_capital = any(stems[position][0].isupper() for position in span)
            if has_capital and mention_by_position.keys().isdisjoint(span):
                mention_by_position |= dict.fromkeys(span, GoldMention(start, character))
    return mention_by_position


def _index_aliases(aliases, language, excluded_articles):
    characters_by_alias = defaultdict(set)
    for alias, character in aliases:
        characters_by_alias[tuple(map(language.fold_stem, tokenize(alias)))].add(character)
    return {
        words: characters.pop()
        for words, characters in characters_by_alias.items()
        if words and len(characters) == 1 and words[0] not in excluded_articles
    }


def _detokenize(text):
    """Remove the spaces before punctuation, in English contractions and in French elisions."""
    text = re.sub(r" (?=[.,;:!?]|'(?:s|ll|d|m|re|ve)\b|n't\b)", "", text)
    text = re.sub(r" ' (?=(?:s|t|ll|d|m|re|ve)\b(?! '))", "'", text)
    return re.sub(r"\b([cdjlmnst]|\w*qu) ' ", r"\1'", text, flags=re.IGNORECASE)


def _find_non_space_offsets(text):
    return [match.start() for match in re.finditer(r"\S", text)]
