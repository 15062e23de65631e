"""Separate direct speech from narration, by punctuation and never by line breaks."""

import re
from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from novel_topology.text.document import TokenizedDocument

# A turn that opens with a dash ends after this many consecutive sentences without a speech cue.
_MAX_SENTENCES_WITHOUT_CUE = 2
# The narration is split into segments, so that one letter or embedded tale does not decide.
_MAX_SEGMENTS = 20
_MIN_SEGMENT_WORDS = 500
_MIN_FIRST_PERSON_RATE = 0.005


def find_spoken_words(document: TokenizedDocument) -> NDArray[np.bool_]:
    """Return, for each word, whether it is in quoted speech or in a turn that opens with a dash."""
    dash_turn = re.compile(document.language.speech.dash_turn)
    quote = _detect_quotation_mark(document)
    gaps = document.encoded_gaps.take(slice(-1))
    positions = gaps.find_indices(lambda gap: quote in gap or "—" in gap or dash_turn.search(gap))
    is_spoken = np.zeros(len(document.words), dtype=bool)
    quote_start = None
    for position, gap in zip(positions.tolist(), gaps.take(positions), strict=True):
        if quote in gap:
            is_opening = _is_opening_quote(gap, quote, is_text_start=position == 0)
            if f" {quote} " in gap and not is_opening:  # French has spaces on both sides.
                may_open = quote_start is None or ":" in gap
                is_opening = may_open and document.words[position][0].isupper()
            elif quote == "'" and not is_opening and gap.strip() == quote:  # "the girls' room"
                continue
            if quote_start is not None:
                is_spoken[quote_start:position] = True
            quote_start = position if is_opening else None
        elif dash_turn.search(gap) or (position == 0 and "—" in gap):
            is_spoken[position : _find_turn_end(document, position, dash_turn)] = True
            # In French, a quotation mark may open a whole exchange, with narration between turns.
            if quote_start is not None:
                is_spoken[quote_start : _find_turn_end(document, quote_start, dash_turn)] = True
            quote_start = None
    return is_spoken


def is_first_person(document: TokenizedDocument, is_spoken: NDArray[np.bool_]) -> bool:
    """Return whether the median segment of the narration is in the first person."""
    pronouns = document.language.speech.first_person
    is_pronoun = document.encoded_words.map_to_array(pronouns.__contains__)[~is_spoken]
    if not len(is_pronoun):
        return False
    segment_count = max(1, min(_MAX_SEGMENTS, len(is_pronoun) // _MIN_SEGMENT_WORDS))
    rates = [segment.mean() for segment in np.array_split(is_pronoun, segment_count)]
    return bool(np.median(rates) > _MIN_FIRST_PERSON_RATE)


def _detect_quotation_mark(document: TokenizedDocument) -> str:
    """Return the mark that opens the most quotations. A tie goes to the language's first."""
    gap_counts = document.encoded_gaps.take(slice(1, -1)).count_items()

    def count_openings(quote: str) -> int:
        inner_count = sum(n for gap, n in gap_counts.items() if _is_opening_quote(gap, quote))
        return inner_count + _is_opening_quote(document.gaps[0], quote, is_text_start=True)

    return max(document.language.speech.quotation_marks, key=count_openings)


def _is_opening_quote(gap: str, quote: str, *, is_text_start: bool = False) -> bool:
    # A lone apostrophe before a word is an elision, as in "let 'em".
    return gap.endswith(quote) and (is_text_start or gap not in ("'", " '", '"'))


def _find_turn_end(document: TokenizedDocument, turn_start: int, dash_turn: re.Pattern[str]) -> int:
    """No mark closes a turn that opens with a dash, so it lasts while its sentences have cues."""
    speech = document.language.speech
    sentence_starts = document.sentence_starts
    word_count = len(document.words)
    start = turn_end = turn_start
    sentences_without_cue = 0
    while sentences_without_cue < _MAX_SENTENCES_WITHOUT_CUE and start < word_count:
        next_index = bisect_right(sentence_starts, start)
        stop = sentence_starts[next_index] if next_index < len(sentence_starts) else word_count
        gap = document.gaps[stop]
        words = document.words[start:stop]
        has_cue = (
            "?" in gap
            or "!" in gap
            or not speech.conversational.isdisjoint(words)
            or not speech.first_person.isdisjoint(words)
        )
        if has_cue or start == turn_start:
            turn_end = stop
            sentences_without_cue = 0
        else:
            sentences_without_cue += 1
        if dash_turn.search(gap):
            break
        start = stop
    return turn_end
