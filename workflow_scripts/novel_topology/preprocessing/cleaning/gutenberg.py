"""Remove Project Gutenberg's header and licence.

A marker may be wrapped over several lines, or be on the same line as the story.
"""

import re

from novel_topology.lang import etext_markers
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog

# In characters. The longest of the old headers, with its "small print", has about half as many.
_MAX_HEADER_LENGTH = 30_000

_START_MARKER = re.compile(etext_markers.GUTENBERG_START, re.MULTILINE)
_END_MARKER = re.compile(etext_markers.GUTENBERG_END)
_SMALL_PRINT_END = re.compile(etext_markers.GUTENBERG_SMALL_PRINT_END)
_LICENCE_START = re.compile(etext_markers.GUTENBERG_LICENCE_START)
_FIELD = etext_markers.GUTENBERG_HEADER_FIELD
# A header without a marker names the project in its first line, and ends with a list of fields.
_UNMARKED_HEADER = re.compile(
    rf"\A.{{0,100}}?{etext_markers.GUTENBERG_NAME}.{{0,15000}}?{_FIELD}(?:.{{0,250}}?{_FIELD})+"
    r"[^\n]{0,200}",
    re.DOTALL | re.IGNORECASE,
)
_COPYRIGHT_NOTICE = re.compile(
    rf"<<(?=[^<>]{{0,999}}?(?:{etext_markers.GUTENBERG_NOTICE_KEYWORD}))[^<>]{{0,999}}+>>"
)


def strip_gutenberg(text: str, removal_log: RemovalLog) -> str:
    """Return the text between the start and end markers of each ebook in `text`."""
    headers = _find_headers(text)
    if headers:
        removal_log.add_passage("Gutenberg header", text[: headers[0].end()])
    starts = [header.end() for header in headers] or [0]
    stops = [header.start() for header in headers[1:]] + [len(text)]
    bodies = []
    for start, stop in zip(starts, stops, strict=True):
        footer = _END_MARKER.search(text, start, stop) or _LICENCE_START.search(text, start, stop)
        body_stop = footer.start() if footer else stop
        notices = _COPYRIGHT_NOTICE.findall(text, start, body_stop)
        removal_log.add_passage("Gutenberg licence", text[body_stop:stop])
        removal_log.add_passage("Gutenberg licence", " ".join(notices))
        bodies.append(_COPYRIGHT_NOTICE.sub("", text[start:body_stop]))
    return "\n\n".join(bodies)


def _find_headers(text: str) -> list[re.Match[str]]:
    """Return, for each ebook in `text`, a match that ends where its header ends."""
    start_markers = list(_START_MARKER.finditer(text))
    if start_markers:
        return start_markers
    header = _SMALL_PRINT_END.search(text, 0, _MAX_HEADER_LENGTH) or _UNMARKED_HEADER.match(text)
    if header and not _END_MARKER.search(text, 0, header.end()):
        return [header]
    return []
