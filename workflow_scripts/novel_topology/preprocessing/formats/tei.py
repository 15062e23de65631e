"""Extract the text of a TEI document, and the spans that its markup marks as paratext."""

import re

from lxml import etree

from novel_topology.errors import InputError
from novel_topology.preprocessing.cleaning.annotated_text import JOIN, JOIN_WORD, AnnotatedText
from novel_topology.preprocessing.formats.html import read_html
from novel_topology.preprocessing.formats.markup import (
    BACK_MATTER,
    FRONT_MATTER,
    NON_TEXT,
    NOTE_MARKS,
    PARAGRAPH_BREAK,
    TextBuilder,
    XmlElement,
    get_local_name,
    index_categories,
    parse_xml,
)

_BLOCK_TAG = re.compile(
    r"p|div\d?|head|lg|sp|ab|item|row|opener|closer|trailer|epigraph|titlePage|prologue|epilogue"
)
_SEPARATOR_BY_TAG = {"l": "\n"} | dict.fromkeys(("lb", "pb", "cb", "gap", "space", "cell"), " ")
# These elements contain whole words, so two adjacent ones are separated even without a space.
_WHOLE_WORD_TAG = re.compile(
    "forename|surname|(?:role|add|gen|pers|place)Name|nameLink|s|salute|signed"
)
_CATEGORY_BY_TAG = index_categories(
    {
        NON_TEXT: "teiHeader facsimile standOff sourceDoc fw del surplus metamark gap index desc",
        "notes": "note",
        "illustrations": "figure",
    }
)
_CATEGORY_BY_PARENT_TAG = {"front": FRONT_MATTER, "back": BACK_MATTER}
# The tags and `type` values of the divisions in <front> and <back>. "" is part of the story.
_CATEGORY_BY_DIVISION = index_categories(
    {
        "": "prologue epilogue chapter",
        "title page": "titlepage dedication imprint imprimatur",
        "contents": "contents toc castlist",
        "preface": "preface foreword",
        "notes": "notes footnotes endnotes",
        "appendix": "appendix glossary index bibliography colophon advertisement errata",
    }
)
# These elements group variants or corrections, and whitespace between those is insignificant.
_VARIANT_GROUP_TAGS = ("choice", "app", "rdgGrp", "subst")
_EDITORIAL_READING_TAGS = ("lem", "corr", "reg", "expan", "ex")
# No space is inserted after these.
_OPENING_PUNCTUATION = tuple("([“‘«„'’-")


def read_xml(content: bytes) -> AnnotatedText:
    """Parse an XML file, which must be one TEI document or XHTML."""
    root = parse_xml(content)
    root_tag = get_local_name(root)
    if root_tag == "html":
        return read_html(content)
    if root_tag not in ("TEI", "TEI.2"):
        raise InputError(
            f"has the XML root <{root_tag}>, expected <TEI>. Use one TEI document per book."
        )
    _select_readings(root)
    _insert_token_spaces(root)
    return _extract_text(root)


def _extract_text(root: XmlElement) -> AnnotatedText:
    builder = TextBuilder()
    segments = builder.segments
    start_indices = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag = get_local_name(element)
        if event == "start":
            segments.append(_get_start_separator(tag, element))
            start_indices.append(len(segments))
            builder.append_text(element.text)
        else:
            builder.add_span(_get_category(tag, element), start_indices.pop(), len(segments))
            segments.append(_get_end_separator(tag, element))
            builder.append_text(element.tail)
    return builder.build()


def _select_readings(root: XmlElement) -> None:
    """Reduce each group of variants, in place, to the editor's reading or else the first."""
    groups = list(root.iter(*(f"{{*}}{tag}" for tag in _VARIANT_GROUP_TAGS)))
    for group in reversed(groups):
        if get_local_name(group) != "subst" and len(group):
            group[:] = [next(filter(_is_editorial_reading, group), group[0])]
        group.text = (group.text or "").strip()
        for reading in group:
            reading.tail = (reading.tail or "").strip()


def _is_editorial_reading(reading: XmlElement) -> bool:
    tag = get_local_name(reading)
    if tag == "rdgGrp":
        return any(map(_is_editorial_reading, reading))
    return tag in _EDITORIAL_READING_TAGS


def _insert_token_spaces(root: XmlElement) -> None:
    """Insert spaces, in place, if most <w> elements have no whitespace between them."""
    words = list(root.iter("{*}w"))
    space_count = sum(" " in f"{word.text}{word.tail}".replace("\n", " ") for word in words)
    space_count += sum((char.text or "").isspace() for char in root.iter("{*}c"))
    if 2 * space_count >= len(words):
        return
    previous_text = ""
    for token in root.iter("{*}w", "{*}pc"):
        # "M" and "F" mark the medial and final parts of a split word.
        starts_word = get_local_name(token) == "w" and token.get("part") not in ("M", "F")
        if starts_word and not previous_text.endswith(_OPENING_PUNCTUATION):
            token.text = f" {token.text or ''}"
        previous_text = token.text or ""


def _get_start_separator(tag: str, element: XmlElement) -> str:
    if tag in _SEPARATOR_BY_TAG and _is_break_within_word(element):
        return JOIN_WORD
    if element.get("join") in ("left", "both"):
        return JOIN
    previous = element.getprevious()
    if _WHOLE_WORD_TAG.fullmatch(tag) and previous is not None and not previous.tail:
        follows_word = _WHOLE_WORD_TAG.fullmatch(get_local_name(previous))
        follows_opening = (previous.text or "").endswith(_OPENING_PUNCTUATION)
        return " " if follows_word and not follows_opening else ""
    return PARAGRAPH_BREAK if _BLOCK_TAG.fullmatch(tag) else _SEPARATOR_BY_TAG.get(tag, "")


def _is_break_within_word(element: XmlElement) -> bool:
    if element.get("break") == "no":
        return True
    return "hyph" in element.get("rend", "") or "hyph" in element.get("type", "")


def _get_end_separator(tag: str, element: XmlElement) -> str:
    if tag == "pc" and element.get("force") == "weak":
        return JOIN_WORD
    if element.get("join") in ("right", "both"):
        return JOIN
    return PARAGRAPH_BREAK if _BLOCK_TAG.fullmatch(tag) else ""


def _get_category(tag: str, element: XmlElement) -> str:
    """Return an element's paratext category, or ""."""
    if tag in _CATEGORY_BY_TAG:
        return _CATEGORY_BY_TAG[tag]
    if tag == "ref" and not len(element) and not any(map(str.isalpha, element.text or "")):
        return NOTE_MARKS
    parent = element.getparent()
    parent_tag = "" if parent is None else get_local_name(parent)
    if parent_tag not in _CATEGORY_BY_PARENT_TAG:
        return ""
    division_type = re.sub(r"[\W_]", "", element.get("type", tag)).lower()
    for label in (tag.lower(), division_type):
        if label in _CATEGORY_BY_DIVISION:
            return _CATEGORY_BY_DIVISION[label]
    return _CATEGORY_BY_PARENT_TAG[parent_tag]
