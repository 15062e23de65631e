"""Estimate a book's most frequent names without a tagger. They identify the work."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from novel_topology.lang.language import Language
from novel_topology.text.categorical import encode_text
from novel_topology.text.document import find_capitalized_words
from novel_topology.text.tokenization import fold_accents, tokenize

_MAX_NAMES = 40
_MIN_NAME_LENGTH = 3
# At least one in so many of a name's capitals is within a sentence. Its lower-case uses, and its
# uses after an article, are each rarer than that.
_EVIDENCE_RATIO = 5


def count_frequent_names(text: str, language: Language) -> dict[str, int]:
    """Return the counts of the most frequent words that a cleaned text capitalizes like names.

    The words are case-folded and without accents. Ties are in alphabetical order.
    """
    encoded = encode_text(text)
    positions = find_capitalized_words(encoded.words, language)
    nonempty_chunks = np.flatnonzero(encoded.chunks.map_to_array(bool))
    chunk_ranks = np.searchsorted(nonempty_chunks, encoded.chunk_indices[positions])
    has_previous = chunk_ranks > 0
    previous_chunks = encoded.chunks.take(nonempty_chunks[chunk_ranks[has_previous] - 1])
    words = encoded.words.take(positions[has_previous]).map_categories(language.fold_stem)

    is_unforced = previous_chunks.map_to_array(lambda chunk: _continues_sentence(chunk, language))
    unforced_counts = words.take(is_unforced).count_items()
    # German capitalizes nouns too.
    is_noun = previous_chunks.map_to_array(
        lambda chunk: language.fold_case(chunk) in language.entity_cues.noun_markers
    )
    noun_counts = words.take(is_noun).count_items()
    is_lowercase_use = encoded.chunks.map_to_array(unforced_counts.__contains__)
    lowercase_counts = encoded.chunks.take(is_lowercase_use).count_items()

    name_counts = {}
    for word, count in words.count_items().items():
        common_count = max(lowercase_counts[word], noun_counts[word])
        if _EVIDENCE_RATIO * unforced_counts[word] >= count > _EVIDENCE_RATIO * common_count:
            name_counts[word] = count
    return _select_top_names(name_counts, language)


def count_mentioned_names(names: Iterable[str], language: Language) -> dict[str, int]:
    """Return the same counts for a pretagged book, from the name of each of its mentions."""
    word_counts: Counter[str] = Counter()
    for name, count in Counter(names).items():
        for word in tokenize(name):
            word_counts[language.fold_case(word)] += count
    return _select_top_names(word_counts, language)


def _continues_sentence(chunk: str, language: Language) -> bool:
    """Return whether the word after `chunk` is not the start of a sentence."""
    return chunk.rstrip(",")[-1:].islower() or language.is_title(chunk.strip("\"'."))


def _select_top_names(word_counts: dict[str, int], language: Language) -> dict[str, int]:
    excluded = language.titles.words | language.names.stop_words | language.names.sentence_openers
    counts: Counter[str] = Counter()
    for word, count in word_counts.items():
        # Labels such as CHAR1 or A denote different people in each book.
        if word.isalpha() and len(word) >= _MIN_NAME_LENGTH and word not in excluded:
            counts[fold_accents(word)] += count
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_MAX_NAMES])
