"""Delete the page headers, and rejoin the text around them."""

import re

from novel_topology.lang.language import Language
from novel_topology.preprocessing.cleaning.headings import is_chapter_heading
from novel_topology.preprocessing.cleaning.page_headers.candidates import NO_PAGE, find_candidates
from novel_topology.preprocessing.cleaning.page_headers.context import (
    CONTEXT_LENGTH,
    ends_with_wrapped_line,
    get_leading_whitespace,
    get_trailing_whitespace,
)
from novel_topology.preprocessing.cleaning.page_headers.inline import find_inline_headers
from novel_topology.preprocessing.cleaning.page_headers.numbered import select_numbered_headers
from novel_topology.preprocessing.cleaning.page_headers.unnumbered import select_unnumbered_headers
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog


def strip_page_headers(text: str, language: Language, removal_log: RemovalLog) -> str:
    """Remove running headers, page numbers and form feeds.

    Parameters
    ----------
    text : str
        With normalized typography and its original line breaks.
    language : Language
    removal_log : RemovalLog
        Receives each header.

    Returns
    -------
    str
        The text, in which the sentences that headers interrupted are joined again.
    """
    numbered = []
    unnumbered = []
    for candidate in find_candidates(text, language):
        if candidate.page != NO_PAGE:
            numbered.append(candidate)
        elif candidate.words:
            unnumbered.append(candidate)
    numbered_headers = select_numbered_headers(text, numbered, language)
    headers = [
        *numbered_headers,
        *select_unnumbered_headers(text, unnumbered, numbered_headers, language),
        *find_inline_headers(text, language),
    ]
    spans = [(header.start, header.stop) for header in headers]
    spans += [form_feed.span() for form_feed in re.finditer("\f", text)]
    if not spans:
        return text
    return _delete_spans(text, sorted(spans), language, removal_log)


def _delete_spans(
    text: str, spans: list[tuple[int, int]], language: Language, removal_log: RemovalLog
) -> str:
    """Delete the sorted `spans`, which may overlap, and the whitespace around them."""
    segments: list[str] = []
    position = 0
    gap = ""
    for start, stop in [*spans, (len(text), len(text))]:
        page = text[position:start]
        content = page.strip()
        if content:
            if segments:
                leading_gap = get_leading_whitespace(page)
                if leading_gap.count("\n") > gap.count("\n"):
                    gap = leading_gap
                segments.append(_choose_separator(segments[-1], gap, content, language))
            segments.append(content)
            gap = get_trailing_whitespace(page)
        removal_log.add_passage("page headers", text[max(start, position) : stop])
        position = max(position, stop)
    return "".join(segments) + "\n"


def _choose_separator(before: str, gap: str, after: str, language: Language) -> str:
    """Return a space if a sentence continues across the page break, or else the original `gap`."""
    next_line = after[:CONTEXT_LENGTH].partition("\n")[0]
    if next_line[0].islower():
        return " "
    if next_line.isupper() or is_chapter_heading(next_line, language):
        return gap or "\n"
    if ends_with_wrapped_line(before[-CONTEXT_LENGTH:], language):
        return " "
    return gap or " "
