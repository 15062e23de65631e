"""Measure how a book uses capitals, which distinguishes "Will said" from "Will you"."""

from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from novel_topology.text.categorical import CategoricalArray
from novel_topology.text.document import TokenizedDocument, find_capitalized_words
from novel_topology.types import Ints

# German capitalizes two fifths of its vocabulary, and English less than a tenth.
_MAX_CAPITALIZED_PROPORTION = 0.25
_MAX_CAPITALIZED_TYPES = 100
# The occurrences that show that a title is a surname, or that two words are one name.
_MIN_RECURRENCES = 3
# With this many unforced capitals for each lower-case use, a word is always proper.
_PROPER_RATIO = 10
# A name starts a sentence about half as often as it occurs elsewhere.
_SENTENCE_START_RATIO = 0.5
_MAX_NAME_PRIOR = 0.8


class CapitalizationModel:
    """Statistics of a book's capitalized words.

    A capital is unforced if neither a sentence's start, a heading nor emphasis explains it.

    Attributes
    ----------
    key_by_position : dict of int to str
        The case-folded stem of each capitalized word, in order of position.
    unforced_positions : list of int
    capitalizes_nouns : bool
        Whether common nouns have capitals too, as in German.
    title_surnames : set of str
        The titles that are surnames in this book, as "said Knight" shows.
    """

    def __init__(self, document: TokenizedDocument) -> None:
        self._document = document
        words = document.encoded_words
        positions = find_capitalized_words(words, document.language)
        keys = words.take(positions).map_categories(document.language.fold_stem)
        self.key_by_position = dict(zip(positions.tolist(), keys, strict=True))
        self._capitalized_counts = keys.count_items()

        is_unforced = _find_unforced_capitals(document, positions)
        self.unforced_positions: list[int] = positions[is_unforced].tolist()
        self._unforced_position_set = set(self.unforced_positions)
        self._unforced_counts = keys.take(is_unforced).count_items()

        self._token_counts = words.count_items()
        max_types = _MAX_CAPITALIZED_PROPORTION * len(self._token_counts)
        self.capitalizes_nouns = len(self._unforced_counts) > max(_MAX_CAPITALIZED_TYPES, max_types)
        may_be_surname = keys.map_to_array(document.language.titles.surnames.__contains__)
        self.title_surnames = self._find_title_surnames(positions[is_unforced & may_be_surname])

        punctuation = document.encoded_gaps.map_categories(lambda gap: gap.strip()[:1])
        is_irregular_gap = document.encoded_gaps.map_to_array(" ".__ne__)
        self._token_counts.update(punctuation.take(is_irregular_gap).count_items())
        self._next_tokens = _encode_next_tokens(words, punctuation)
        self._counts_after_names = self._next_tokens.take(positions[is_unforced]).count_items()
        self._counts_after_word: dict[str, Counter[str]] = {}

    def get_lowercase_count(self, key: str) -> int:
        """Return how often the case-folded word `key` is written in exactly that form."""
        return self._token_counts[key]

    def is_unforced(self, position: int) -> bool:
        """Return whether the word at `position` has an unforced capital."""
        return position in self._unforced_position_set

    def may_join_next(self, position: int) -> bool:
        """Return whether this word and the next can be one name.

        Where nouns have capitals, the pair must recur, since a name and a noun also meet by chance.
        """
        next_word = self._document.get_next_word(position)
        if not self.capitalizes_nouns or not next_word:
            return True
        return self._bigram_counts[self._get_key(position), next_word] >= _MIN_RECURRENCES

    def is_proper(self, position: int) -> bool:
        """Return whether this capitalized word would keep its capital within a sentence."""
        key = self._get_key(position)
        lowercase_count = self._token_counts[key]
        unforced_count = self._unforced_counts[key]
        if not unforced_count and key in self._document.language.names.sentence_openers:
            return False
        if _PROPER_RATIO * lowercase_count <= unforced_count or self.is_unforced(position):
            return True
        if not unforced_count:
            return False

        # Naive Bayes on the next token, smoothed by its frequency in the whole book.
        forced_count = self._capitalized_counts[key] - unforced_count
        name_prior = min(_MAX_NAME_PRIOR, _SENTENCE_START_RATIO * unforced_count / forced_count)
        next_token = self._next_tokens[position]
        smoothing = self._token_counts[next_token] / len(self._document.words)
        rate_after_names = self._counts_after_names[next_token] / len(self.unforced_positions)
        rate_after_word = self._count_tokens_after(key)[next_token] / lowercase_count
        name_score = name_prior * (rate_after_names + smoothing)
        return name_score > (1 - name_prior) * (rate_after_word + smoothing)

    @cached_property
    def _bigram_counts(self) -> Counter[tuple[str, str]]:
        get_next_word = self._document.get_next_word
        return Counter((key, get_next_word(index)) for index, key in self.key_by_position.items())

    def _count_tokens_after(self, word: str) -> Counter[str]:
        if word not in self._counts_after_word:
            words = self._document.encoded_words
            is_word = words.codes == words.categories.index(word)
            self._counts_after_word[word] = self._next_tokens.take(is_word).count_items()
        return self._counts_after_word[word]

    def _get_key(self, position: int) -> str:
        if key := self.key_by_position.get(position):
            return key
        return self._document.language.fold_stem(self._document.words[position])

    def _find_title_surnames(self, positions: Ints) -> set[str]:
        document = self._document
        speech_counts = Counter(
            self.key_by_position[position]
            for position in positions.tolist()
            if document.get_previous_word(position) in document.language.speech.verbs
            and not precedes_name(document, position)
        )
        return {key for key, count in speech_counts.items() if count >= _MIN_RECURRENCES}


def precedes_name(document: TokenizedDocument, position: int) -> bool:
    """Return whether a particle or a capitalized word directly follows `position`."""
    names = document.language.names
    next_word = document.get_next_word(position)
    is_capitalized = next_word[:1].isupper() and next_word not in names.non_initials
    return is_capitalized or next_word in names.particles


def _find_unforced_capitals(document: TokenizedDocument, positions: Ints) -> NDArray[np.bool_]:
    """Return which of the capitalized words follow a lower-case word or a title."""
    language = document.language
    previous_words = document.encoded_words.take(positions - 1)
    is_unforced = document.encoded_gaps.take(positions).map_to_array((" ", ", ").__contains__)
    is_unforced &= previous_words.map_to_array(str.islower)
    after_title = previous_words.find_indices(language.is_title)
    adjacent_titles = map(document.get_previous_word, positions[after_title].tolist())
    is_unforced[after_title] |= np.fromiter(adjacent_titles, bool)
    is_all_caps = document.encoded_words.take(positions).map_to_array(
        lambda word: language.strip_affixes(word).isupper()
    )
    return np.asarray(is_unforced & ~is_all_caps & (positions > 0))


def _encode_next_tokens(words: CategoricalArray, punctuation: CategoricalArray) -> CategoricalArray:
    """Return, for each word, the punctuation mark that follows it, or else the next word."""
    is_punctuated = punctuation.map_to_array(bool)[1:]
    is_punctuated[-1:] = True
    punctuation_codes = len(words.categories) + punctuation.codes[1:]
    codes = np.where(is_punctuated, punctuation_codes, np.roll(words.codes, -1))
    return CategoricalArray(words.categories + punctuation.categories, codes)
