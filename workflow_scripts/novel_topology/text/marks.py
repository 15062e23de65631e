"""Flag a text's punctuation, sentences, paragraphs and speech, independently of its typesetting."""

import re
from enum import IntFlag, auto
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from novel_topology.lang.language import Language
from novel_topology.text.categorical import CategoricalArray, encode_text
from novel_topology.types import Ints

Marks = NDArray[np.uint16]
"""For each word, the bitwise OR of the `Mark` flags that follow it."""


class Mark(IntFlag):
    """A boundary flag: what follows a word. `Book.marks` has their bitwise OR for each word.

    Attributes
    ----------
    QUESTION, EXCLAMATION, ELLIPSIS, STOP, SEMICOLON, COLON, COMMA, DASH, BRACKET
        Punctuation. A word has at most one of these, the first in this order that follows it.
    SENTENCE, PARAGRAPH
        Set on the last word of a sentence and of a paragraph.
    SPEECH
        Set on every word of a paragraph that opens with a quotation mark or a dash.
    """

    QUESTION = auto()
    EXCLAMATION = auto()
    ELLIPSIS = auto()
    STOP = auto()
    SEMICOLON = auto()
    COLON = auto()
    COMMA = auto()
    DASH = auto()
    BRACKET = auto()
    SENTENCE = auto()
    PARAGRAPH = auto()
    SPEECH = auto()


# In order of precedence. Quotation marks set no flag.
_PUNCTUATION_PATTERNS = {
    Mark.QUESTION: r"[?？؟]",
    Mark.EXCLAMATION: r"[!！]",
    Mark.ELLIPSIS: r"\. ?\.",
    Mark.STOP: r"[.。।]",
    Mark.SEMICOLON: r"[;；؛]",
    Mark.COLON: r"[:：]",
    Mark.COMMA: r"[,，、،]",
    Mark.DASH: r"—| -",
    Mark.BRACKET: r"[()（）]",
}
PUNCTUATION = Mark(sum(_PUNCTUATION_PATTERNS))
_TERMINATORS = Mark.QUESTION | Mark.EXCLAMATION | Mark.ELLIPSIS | Mark.STOP
_DEPENDENT_PARTS = {
    Mark.SENTENCE: ("sentences", "questions", "pauses"),
    Mark.PARAGRAPH: ("paragraphs", "speech"),
}
# The plausible range of the mean number of sentences in a paragraph.
_MIN_MEAN_SENTENCES, _MAX_MEAN_SENTENCES = 1.05, 30
# Above this mean, the lines must also align with speech.
_SUSPECT_MEAN_SENTENCES = 7


def find_marks(text: str, language: Language) -> Marks:
    """Compute the boundary flags of each word.

    Parameters
    ----------
    text : str
        A cleaned text, with one paragraph per line.
    language : Language
        Gives the abbreviations and the marks that open speech.

    Returns
    -------
    ndarray of uint16, shape (n_words,)
        `Mark.PARAGRAPH` and `Mark.SPEECH` are absent if the lines are not the author's paragraphs.
    """
    encoded = encode_text(text.rstrip() + "\n")
    words = encoded.words
    following_gaps = encoded.gaps.take(slice(1, None))
    marks: Marks = following_gaps.map_to_array(_classify_gap, np.uint16)

    terminators = find_marked_positions(marks[:-1], _TERMINATORS)
    is_abbreviated = words.take(terminators).map_to_array(partial(_is_abbreviation, language))
    is_abbreviated &= marks[terminators] == Mark.STOP.value
    abbreviations = terminators[is_abbreviated]
    marks[abbreviations] = following_gaps.take(abbreviations).map_to_array(
        lambda gap: _classify_gap(gap.replace(".", "")), int
    )
    sentence_ends = terminators[~is_abbreviated]
    if not text.islower():
        is_continued = words.take(sentence_ends + 1).map_to_array(lambda word: word[0].islower())
        sentence_ends = sentence_ends[~is_continued]
    marks[sentence_ends] |= Mark.SENTENCE.value

    line_ends = find_marked_positions(marks, Mark.PARAGRAPH)
    line_is_speech = _find_speech_lines(encoded.gaps, line_ends, language)
    boundaries = marks & (Mark.SENTENCE | Mark.PARAGRAPH).value
    inner_gaps = following_gaps.take(boundaries == Mark.SENTENCE.value)
    sentence_is_speech = inner_gaps.map_to_array(
        re.compile(language.speech.sentence_opening).search
    )
    if not _are_lines_paragraphs(marks[line_ends], line_is_speech, sentence_is_speech):
        return marks & np.uint16(PUNCTUATION | Mark.SENTENCE)
    marks[line_ends] |= Mark.SENTENCE.value
    line_lengths = np.diff(line_ends, prepend=-1)
    marks[np.repeat(line_is_speech, line_lengths)] |= Mark.SPEECH.value
    return marks


def find_marked_positions(marks: Marks, flags: Mark) -> Ints:
    """Return the positions of the words that have any of `flags`."""
    return np.flatnonzero(marks & flags.value > 0)


def find_missing_parts(marks: Marks) -> set[str]:
    """Return the parts of the cadence signature that cannot be computed from `marks`."""
    missing_parts: set[str] = set()
    for flag, parts in _DEPENDENT_PARTS.items():
        if not len(find_marked_positions(marks, flag)):
            missing_parts.update(parts)
    return missing_parts


@lru_cache(maxsize=4096)
def _classify_gap(gap: str) -> int:
    same_line, newline, _ = gap.partition("\n")
    flags = Mark.PARAGRAPH if newline else Mark(0)
    for flag, pattern in _PUNCTUATION_PATTERNS.items():
        if re.search(pattern, same_line):
            return (flags | flag).value
    return flags.value


def _is_abbreviation(language: Language, word: str) -> bool:
    is_cased_letter = len(word) == 1 and word.swapcase() != word
    is_initial = is_cased_letter and word not in language.names.non_initials
    return is_initial or language.fold_case(word) in language.abbreviations


def _find_speech_lines(
    gaps: CategoricalArray, line_ends: Ints, language: Language
) -> NDArray[np.bool_]:
    """Return, for each line, whether it opens with speech."""
    opening = re.compile(language.speech.paragraph_opening)
    next_is_speech = gaps.take(line_ends + 1).map_to_array(
        lambda gap: opening.search(gap.rpartition("\n")[2])
    )
    return np.append(bool(opening.search(gaps[0])), next_is_speech)[:-1]


def _are_lines_paragraphs(
    line_end_marks: Marks, line_is_speech: NDArray[np.bool_], sentence_is_speech: NDArray[np.bool_]
) -> bool:
    """Return False if the lines are chapters, single sentences or arbitrary pieces of the text.

    `sentence_is_speech` covers the sentences that do not start a line.
    """
    line_count = len(line_end_marks)
    mean_sentences = 1 + len(sentence_is_speech) / max(line_count, 1)
    if not _MIN_MEAN_SENTENCES < mean_sentences < _MAX_MEAN_SENTENCES:
        return False
    if len(find_marked_positions(line_end_marks, PUNCTUATION)) < line_count / 2:
        return False
    # Cleaning infers breaks in a wrapped text. If it had none, they are unrelated to speech.
    return bool(
        mean_sentences <= _SUSPECT_MEAN_SENTENCES
        or line_is_speech.mean() >= 2 * sentence_is_speech.mean()
    )
