"""A text in which markup or brackets identify spans of paratext."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from novel_topology.preprocessing.cleaning.phrases import find_phrase_matches
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog
from novel_topology.preprocessing.cleaning.typography import normalize_typography

# Sentinels that no parser emits as text. Each deletes the spaces around it, and `JOIN_WORD` also
# deletes a preceding hyphen.
JOIN = "\x00"
JOIN_WORD = "\x01"

_HYPHENS = "-‐‑¬⸗=\xad"
_NOTE_MARKS = "note marks"
# These occur within the story, and not before or after it.
_INLINE_CATEGORIES = (_NOTE_MARKS, "notes", "bracketed remarks", "illustrations")


class RemovableSpan(NamedTuple):
    """The paratext in `segments[start:stop]`, with its category in cuts.tsv."""

    category: str
    start: int
    stop: int


class AnnotatedText(NamedTuple):
    """A segmented text and its spans of paratext.

    Attributes
    ----------
    segments : list of str
        Their concatenation is the text. If there are several, they may contain `JOIN` and
        `JOIN_WORD`.
    spans : list of RemovableSpan
        The spans to remove, which may be nested.
    """

    segments: list[str]
    spans: list[RemovableSpan]

    def remove_spans(self, removal_log: RemovalLog, start: str, end: str) -> str:
        """Return the text without its spans, and record them in `removal_log`.

        `start` and `end` are the story's first and last words, or "". A span is kept if it
        contains one of these phrases, or is a section between the phrase and the book's middle.
        """
        spans = self.spans
        if spans and (start or end):
            spans = self._exclude_restored_spans(start, end)
        for span in _select_outermost(spans):
            passage = _join_segments(self.segments[span.start : span.stop])
            removal_log.add_passage(span.category, passage)
        return _join_segments(self._blank_spans(spans))

    def _exclude_restored_spans(self, start: str, end: str) -> list[RemovableSpan]:
        start_indices = self._locate_phrase(start)
        end_indices = self._locate_phrase(end)
        offsets = [0, *accumulate(map(len, self.segments))]

        def is_restored(span: RemovableSpan) -> bool:
            if any(span.start <= index < span.stop for index in start_indices + end_indices):
                return True
            if span.category in _INLINE_CATEGORIES:
                return False
            is_in_first_half = offsets[span.start] + offsets[span.stop] < offsets[-1]
            if is_in_first_half:
                return bool(start_indices) and start_indices[0] <= span.start
            return bool(end_indices) and span.stop <= end_indices[-1]

        return [span for span in self.spans if not is_restored(span)]

    def _locate_phrase(self, phrase: str) -> list[int]:
        """Return the indices of the first and last segments that match `phrase`, or [].

        The search covers the story, then also the removable sections, and then also the notes.
        """
        if not phrase:
            return []
        all_categories = {span.category for span in self.spans}
        for hidden_categories in (all_categories, _INLINE_CATEGORIES, [_NOTE_MARKS]):
            hidden_spans = [span for span in self.spans if span.category in hidden_categories]
            segments = list(map(normalize_typography, self._blank_spans(hidden_spans)))
            matches = find_phrase_matches("".join(segments), phrase)
            if matches:
                segment_ends = list(accumulate(map(len, segments)))
                first_index = bisect_right(segment_ends, matches[0].start())
                last_index = bisect_right(segment_ends, matches[-1].end() - 1)
                return [first_index, last_index]
        return []

    def _blank_spans(self, spans: Iterable[RemovableSpan]) -> list[str]:
        """Return the segments with those in `spans` emptied, so that indices stay valid."""
        segments = self.segments.copy()
        for span in _select_outermost(spans):
            segments[span.start : span.stop] = [""] * (span.stop - span.start)
        return segments


def _select_outermost(spans: Iterable[RemovableSpan]) -> list[RemovableSpan]:
    outermost: list[RemovableSpan] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.stop)):
        if not outermost or span.start >= outermost[-1].stop:
            outermost.append(span)
    return outermost


def _join_segments(segments: list[str]) -> str:
    """Concatenate `segments`, and apply `JOIN` and `JOIN_WORD`."""
    text = "".join(segments)
    if len(segments) == 1:  # In plain text, the sentinels are stray control characters.
        return text
    runs = text.replace("\xad ", JOIN_WORD).split(JOIN_WORD)
    runs[:-1] = [run.rstrip(" ").rstrip(_HYPHENS) for run in runs[:-1]]
    text = JOIN.join(runs)
    return "".join(run.strip(" ") for run in text.split(JOIN))
