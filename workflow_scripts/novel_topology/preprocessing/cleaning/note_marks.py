"""Find note marks such as "[12]" or "*", and the footnotes to which they refer."""

import re

from novel_topology.lang import etext_markers
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog

BRACKETED_MARK = r"\[(?:\d{1,4}|[A-H](?!\]\w)|[IVX]+-\w{1,3}|[*+†‡]{1,9})\]|\{\d{1,4}[a-z]?\}"
_MARK_SYMBOLS = "*†‡¹²³⁰⁴-⁹"
_PAGE_NUMBER = rf"[\[{{](?:{etext_markers.PAGE_TAG}) ?\w{{1,5}}[\]}}]"
NOTE_MARK = re.compile(rf"{BRACKETED_MARK}|{_PAGE_NUMBER}|[{_MARK_SYMBOLS}]")

_MARK_START = re.compile(rf"[\[{{{_MARK_SYMBOLS}]")
_FOOTNOTE_START = re.compile(rf"{BRACKETED_MARK}|[†‡]|\*{{1,3}}(?= [^*]|\w[^*]*+$)")
_EMPHASIS = re.compile(r"\*(?<!\*\*)\**+\w[^*]*+\*+")
# In paragraphs, from a footnote back to its reference.
_MAX_REFERENCE_DISTANCE = 12


def is_footnote(paragraphs: list[str], index: int) -> bool:
    """Return whether `paragraphs[index]` starts with a mark that occurs shortly before it."""
    mark = _FOOTNOTE_START.match(paragraphs[index])
    if not mark:
        return False
    for paragraph in paragraphs[max(0, index - _MAX_REFERENCE_DISTANCE) : index]:
        # A mark at the start of a paragraph is a bullet or another footnote, not a reference.
        text = _EMPHASIS.sub("", paragraph.lstrip("* "))
        if mark[0] in text[1:]:
            return True
    return False


def strip_note_marks(paragraph: str, removal_log: RemovalLog) -> str:
    """Remove note marks, bracketed page numbers, and asterisks for emphasis or scene breaks."""
    if not _MARK_START.search(paragraph):  # Much faster than searching for whole marks.
        return paragraph
    removal_log.add_passage("note marks", " ".join(NOTE_MARK.findall(paragraph)))
    return " ".join(NOTE_MARK.sub("", paragraph).split())
