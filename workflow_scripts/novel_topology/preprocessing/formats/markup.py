"""The XML parser and the text builder that the HTML, EPUB and TEI readers share."""

import re
from collections.abc import Mapping
from html.entities import html5
from typing import Any

from lxml import etree

from novel_topology.errors import InputError
from novel_topology.preprocessing.cleaning.annotated_text import AnnotatedText, RemovableSpan
from novel_topology.preprocessing.cleaning.headings import may_start_chapter
from novel_topology.preprocessing.formats.files import decode_markup

# lxml has no type stubs.
type XmlElement = Any

PARAGRAPH_BREAK = "\n\n"
# The category of content such as a script, which is removed without an entry in the removal log.
NON_TEXT = "markup"
NOTE_MARKS = "note marks"
# These two categories describe only a position, so the span may be the first or last episode.
FRONT_MATTER = "front matter"
BACK_MATTER = "back matter"

_MAX_UNLABELLED_MATTER_WORDS = 100
_WHITESPACE = re.compile(r"[ \t\r\n]+")
_ENTITY_REFERENCE = re.compile(r"&(\w+);")
_ENTITY_DECLARATION = re.compile(r"<!ENTITY\s+(\w+)")


def index_categories(names_by_category: Mapping[str, str]) -> dict[str, str]:
    """Invert a mapping from each category to its space-separated names."""
    return {
        name: category for category, names in names_by_category.items() for name in names.split()
    }


def get_local_name(element: XmlElement) -> str:
    """Return an element's tag without its namespace."""
    tag: str = element.tag
    return tag.rpartition("}")[2]


def parse_xml(content: bytes) -> XmlElement:
    """Return the root element. External entities and DTDs are never loaded."""
    source = _expand_html_entities(decode_markup(content).lstrip())
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(source.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"has invalid XML ({error.msg}). Correct it, and expand any entity that is defined in "
            "another file."
        ) from error


def _expand_html_entities(source: str) -> str:
    """Replace entities such as &mdash;, whose DTD is not loaded, with numeric references."""
    declared_names = set(_ENTITY_DECLARATION.findall(source))

    def expand_reference(reference: re.Match[str]) -> str:
        characters = html5.get(f"{reference[1]};")
        if not characters or reference[1] in declared_names:
            return reference[0]
        return "".join(f"&#{ord(char)};" for char in characters)

    return _ENTITY_REFERENCE.sub(expand_reference, source)


class TextBuilder:
    """Accumulates a document's text in `segments`, and the spans of them that are paratext."""

    def __init__(self) -> None:
        self.segments = [""]
        self._spans: list[RemovableSpan] = []

    def append_text(self, text: str | None) -> None:
        """Append `text` with its whitespace collapsed."""
        if text:
            self.segments.append(_WHITESPACE.sub(" ", text))

    def add_span(self, category: str, start: int, stop: int) -> None:
        """Mark `segments[start:stop]` for removal. An empty `category` does nothing."""
        if not category:
            return
        if category == NON_TEXT:
            self.segments[start:stop] = [""] * (stop - start)
        elif category not in (FRONT_MATTER, BACK_MATTER) or not self._may_be_story(start, stop):
            self._spans.append(RemovableSpan(category, start, stop))

    def build(self) -> AnnotatedText:
        """Return the text and its spans."""
        return AnnotatedText(self.segments, self._spans)

    def _may_be_story(self, start: int, stop: int) -> bool:
        """Return whether a span is long or has a chapter heading, and so is left to cleaning."""
        text = "".join(self.segments[start:stop])
        if len(text.split()) > _MAX_UNLABELLED_MATTER_WORDS:
            return True
        lines = filter(None, map(str.strip, text.split("\n")))
        return any(map(may_start_chapter, lines))
