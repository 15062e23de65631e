"""Represent a text as words and the gaps between them, independently of its line breaks."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np

from novel_topology.lang.language import Language
from novel_topology.text.categorical import CategoricalArray, encode_text
from novel_topology.types import Ints

NO_POSITION = -1

_WHITESPACE = re.compile(r"\s+")
_TERMINATOR = re.compile(r"[.!?。！？।؟]")
_PUNCTUATION = re.compile(r"""[.,;:!?"'()—。，！？-]""")
# These bound the tagger's input, so that a huge word or a row of dots cannot exhaust its memory.
_MAX_TOKEN_LENGTH = 40
_MAX_PUNCTUATION_PER_GAP = 3


class Span(NamedTuple):
    """The half-open range of word positions from `start` to `stop`."""

    start: int
    stop: int


class Passage(NamedTuple):
    """The tagger's input. `positions` has each token's word position, or `NO_POSITION`."""

    tokens: tuple[str, ...]
    positions: tuple[int, ...]


class TokenizedDocument:
    """A cleaned text with random access to its words.

    Attributes
    ----------
    language : Language
    words : list of str
        Equal to `tokenize(text)`.
    gaps : list of str
        Gap `i` precedes word `i`, and a last gap ends the text. Whitespace is collapsed.
    encoded_words, encoded_gaps : CategoricalArray
        The same sequences, for vectorized operations.
    """

    def __init__(self, text: str, language: Language) -> None:
        encoded = encode_text(text)
        self.language = language
        self.encoded_words = encoded.words
        self.encoded_gaps = encoded.gaps.map_categories(lambda gap: _WHITESPACE.sub(" ", gap))
        self.words = list(self.encoded_words)
        self.gaps = list(self.encoded_gaps)

    @cached_property
    def sentence_starts(self) -> list[int]:
        """The positions of the words that start a sentence after a terminator."""
        positions = self.encoded_gaps.take(slice(-1)).find_indices(_TERMINATOR.search)
        return list(filter(self.is_sentence_start, positions.tolist()))

    def get_previous_word(self, position: int) -> str:
        """Return the previous word, case-folded, or "" if punctuation intervenes.

        The period of an abbreviation does not count as punctuation.
        """
        if position == 0:
            return ""
        word = self.language.fold_case(self.words[position - 1])
        gap = self.gaps[position]
        if gap == " ":
            return word
        is_abbreviation = gap in (". ", ".") and word in self.language.abbreviations
        return word if is_abbreviation and not self._ends_clock_time(position - 1) else ""

    def get_next_word(self, position: int) -> str:
        """Return the next word as it is written, or "" if punctuation intervenes."""
        is_adjacent = position + 1 < len(self.words) and self.gaps[position + 1] == " "
        return self.words[position + 1] if is_adjacent else ""

    def get_word_after_hyphen(self, position: int) -> str:
        """Return the word at `position` without its affixes if a hyphen precedes it, else ""."""
        is_hyphenated = position < len(self.words) and self.gaps[position] == "-"
        return self.language.strip_affixes(self.words[position]) if is_hyphenated else ""

    def is_honorific_suffix(self, position: int) -> bool:
        """Return whether the word at `position` is like the "san" of "Tanaka-san"."""
        word = self.language.fold_case(self.get_word_after_hyphen(position))
        return word in self.language.names.honorific_suffixes

    def is_sentence_start(self, position: int) -> bool:
        """Return whether a sentence boundary precedes `position`, as at both ends of the text."""
        if position in (0, len(self.words)):
            return True
        return (
            _TERMINATOR.search(self.gaps[position]) is not None
            and not self.words[position][0].islower()
            and not self.get_previous_word(position)
        )

    def expand_span(self, span: Span, width: int) -> Span:
        """Add up to `width` words on each side of `span`, within its sentence."""
        start, stop = span
        while span.start - start < width and not self.is_sentence_start(start):
            start -= 1
        while stop - span.stop < width and not self.is_sentence_start(stop):
            stop += 1
        return Span(start, stop)

    def get_span_text(self, span: Span) -> str:
        """Return `span` as it is written, on one line."""
        text = self.words[span.start]
        for position in range(span.start + 1, span.stop):
            text += self.gaps[position] + self.words[position]
        return text

    def make_passage(self, span: Span) -> Passage:
        """Tokenize `span` like taggers' training data, where punctuation and "'s" are tokens."""
        tokens: list[tuple[str, int]] = []
        for position in range(*span):
            word = self.words[position]
            stem = self.language.strip_affixes(word)
            without_clitic = self.language.strip_clitic(word)
            tokens.append((without_clitic.removesuffix(stem), NO_POSITION))
            # Taggers label a word in capitals as an organization.
            tokens.append((stem.title() if stem.isupper() else stem, position))
            tokens.append((word[len(without_clitic) :], NO_POSITION))
            punctuation = _PUNCTUATION.findall(self.gaps[position + 1])
            tokens += [(mark, NO_POSITION) for mark in punctuation[:_MAX_PUNCTUATION_PER_GAP]]
        return Passage(
            tuple(token[:_MAX_TOKEN_LENGTH] for token, _ in tokens if token),
            tuple(position for token, position in tokens if token),
        )

    def _ends_clock_time(self, position: int) -> bool:
        """Return whether the word is the "M" of "A.M.", and so is not Monsieur."""
        if position == 0 or "." not in self.gaps[position]:
            return False
        letters = self.language.fold_case(f"{self.words[position - 1]}.{self.words[position]}")
        return letters in self.language.names.clock_abbreviations


def find_capitalized_words(words: CategoricalArray, language: Language) -> Ints:
    """Return the positions of the words that start with a capital, after any elided word."""
    # The fast test leaves few words for the slow one.
    positions = np.flatnonzero(~words.map_to_array(str.islower))
    is_capitalized = words.take(positions).map_to_array(
        lambda word: language.strip_affixes(word)[0].isupper()
    )
    return np.asarray(positions[is_capitalized])
