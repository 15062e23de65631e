"""Extract the text of an HTML document, and the spans that its markup marks as paratext."""

import re
from collections import Counter
from collections.abc import Mapping
from html import escape

from lxml import etree

from novel_topology.errors import InputError
from novel_topology.preprocessing.cleaning.annotated_text import AnnotatedText
from novel_topology.preprocessing.formats.files import decode_markup
from novel_topology.preprocessing.formats.markup import (
    FRONT_MATTER,
    NON_TEXT,
    NOTE_MARKS,
    PARAGRAPH_BREAK,
    TextBuilder,
    index_categories,
)

_BLOCK_TAG = re.compile(
    "p|div|h[1-6]|hr|li|[oud]l|d[dt]|tr|table|pre|body|center|blockquote|section|article|"
    "header|footer|aside|address|figure|figcaption|nav"
)
_SEPARATOR_BY_TAG = {"br": "\n", "td": " ", "th": " "}
_CATEGORY_BY_TAG = index_categories(
    {
        NON_TEXT: "title script style noscript template svg rt rp",
        "contents": "nav",
        "illustrations": "figcaption",
    }
)
_CATEGORY_BY_CLASS = index_categories(
    {
        NOTE_MARKS: "pagenum pageno fnanchor noteref",
        "notes": "footnote footnotes sidenote transnote",
        "illustrations": "caption",
    }
)
# The values of `epub:type`, and of `role` without the prefix "doc-".
_CATEGORY_BY_ROLE = index_categories(
    {
        NOTE_MARKS: "noteref pagebreak",
        "notes": "footnote footnotes endnote endnotes rearnote rearnotes",
        "contents": "toc loi landmarks",
        "title page": "titlepage halftitlepage imprint copyright-page dedication",
        "preface": "preface foreword",
        FRONT_MATTER: "introduction",
        "appendix": "afterword appendix glossary index bibliography acknowledgments colophon",
    }
)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_START_OR_END_TAG = re.compile(r"<(/?)(\w++)[^<>]*+(?<!/)>")
_PAGE_NUMBER = re.compile(r"\W*(?:(?i:pg|page|p)\W*)?(?:\d+|[ivxlc]+)\b[\])}]?")
# The limits on what is removed with an element whose end tag may be missing.
_MAX_UNCLOSED_NOTE_MARK_WORDS = 4
_MAX_UNCLOSED_WORDS = 50
_MAX_LOOKAHEAD_SEGMENTS = 50


def read_html(content: bytes) -> AnnotatedText:
    """Decode and parse an HTML or XHTML file."""
    return parse_html(decode_markup(content))


def parse_html(source: str) -> AnnotatedText:
    """Parse decoded HTML."""
    builder = TextBuilder()
    append_html(source, builder)
    return builder.build()


def append_html(source: str, builder: TextBuilder) -> None:
    """Parse decoded HTML, and append its text and spans to `builder`."""
    # A CDATA section is text in XHTML, but an HTML parser treats it as a comment.
    source = _CDATA.sub(lambda section: escape(section[1]), source)
    target = _ParserTarget(builder, _find_unclosed_tags(source))
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True, no_network=True)
    # The extra paragraph gives even a blank document an element to parse.
    etree.fromstring(source.encode() + b"<p>", parser)
    if fatal_errors := parser.error_log.filter_from_fatals():
        raise InputError(
            f"is HTML that cannot be parsed after line {fatal_errors[0].line}. "
            "Save it as plain text."
        )


def _find_unclosed_tags(source: str) -> set[str]:
    """Return the element names with more start tags than end tags."""
    counts = Counter((slash, tag.lower()) for slash, tag in _START_OR_END_TAG.findall(source))
    unclosed_tags = {tag for _, tag in counts if counts["", tag] > counts["/", tag]}
    return unclosed_tags - {"script", "style"}


def _get_category(tag: str, attributes: Mapping[str, str]) -> str:
    """Return an element's paratext category by its tag, role or class, or ""."""
    if tag in _CATEGORY_BY_TAG:
        return _CATEGORY_BY_TAG[tag]
    for role in f"{attributes.get('epub:type', '')} {attributes.get('role', '')}".split():
        if category := _CATEGORY_BY_ROLE.get(role.removeprefix("doc-")):
            return category
    for class_name in attributes.get("class", "").lower().split():
        if category := _CATEGORY_BY_CLASS.get(class_name):
            return category
    return ""


def _get_start_text(tag: str, attributes: Mapping[str, str]) -> str:
    """Return the text that stands for a start tag."""
    if tag == "img":
        # A drop cap is an image with its letter as the alternative text.
        alt_text = attributes.get("alt", "").strip("\"'“‘")
        return alt_text if len(alt_text) == 1 and alt_text.isupper() else ""
    return PARAGRAPH_BREAK if _BLOCK_TAG.fullmatch(tag) else _SEPARATOR_BY_TAG.get(tag, "")


class _ParserTarget:
    """An lxml parser target. lxml prescribes the names of the public methods."""

    def __init__(self, builder: TextBuilder, unclosed_tags: set[str]) -> None:
        self._builder = builder
        self._segments = builder.segments
        self._unclosed_tags = unclosed_tags
        # Each open element's category and the index of its first segment.
        self._open_elements: list[tuple[str, int]] = []
        self._preformatted_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._segments.append(_get_start_text(tag, attributes))
        self._open_elements.append((_get_category(tag, attributes), len(self._segments)))
        if tag == "pre":
            self._preformatted_depth += 1

    def data(self, text: str) -> None:
        if self._preformatted_depth:
            self._segments.append(text)
        else:
            self._builder.append_text(text)

    def end(self, tag: str) -> None:
        category, start = self._open_elements.pop()
        if tag == "pre":
            self._preformatted_depth -= 1
        if tag == "sup" and not any(map(str.isalpha, "".join(self._get_first_paragraph(start)))):
            category = NOTE_MARKS
        if category and tag in self._unclosed_tags:
            stop = self._truncate_unclosed_element(category, start)
        else:
            stop = len(self._segments)
        self._builder.add_span(category, start, stop)
        if _BLOCK_TAG.fullmatch(tag):
            self._segments.append(PARAGRAPH_BREAK)

    def close(self) -> None:
        """Do nothing. lxml requires this method."""

    def _get_first_paragraph(self, start: int) -> list[str]:
        """Return the segments from `start` to the paragraph's end, within the lookahead limit."""
        paragraph: list[str] = []
        for segment in self._segments[start : start + _MAX_LOOKAHEAD_SEGMENTS]:
            if segment == PARAGRAPH_BREAK and "".join(paragraph).strip():
                break
            paragraph.append(segment)
        return paragraph

    def _truncate_unclosed_element(self, category: str, start: int) -> int:
        """Return a safe end index for an element that may extend over the story after it.

        Only a short first paragraph is removed. Of a longer one, only a leading page number is.
        """
        paragraph = self._get_first_paragraph(start)
        max_words = _MAX_UNCLOSED_NOTE_MARK_WORDS if category == NOTE_MARKS else _MAX_UNCLOSED_WORDS
        if len("".join(paragraph).split()) <= max_words:
            return start + len(paragraph)
        if category == NOTE_MARKS:
            index = next(index for index, segment in enumerate(paragraph, start) if segment.strip())
            if page_number := _PAGE_NUMBER.match(self._segments[index]):
                self._segments[index] = self._segments[index][page_number.end() :]
        return start
