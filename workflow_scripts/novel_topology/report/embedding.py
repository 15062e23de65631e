"""Inline a figure's SVG in the page, so that its text is searchable and its points are links."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lxml import etree
from markupsafe import Markup

from novel_topology.report.attachments import attach_file

_SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
# The bounds of a figure's displayed width, in pixels per point.
_MIN_SCALE = 1.1
_MAX_SCALE = 1.6


def embed_figure(svg_path: Path, tooltips: Mapping[str, str]) -> Markup:
    """Return the `<svg>` element, followed by the TSV file of the same stem as an attachment.

    `tooltips` maps each URL fragment that a point links to, such as "#novel-emma", to its text.
    """
    parser = etree.XMLParser(remove_blank_text=True, huge_tree=True)
    root = etree.parse(svg_path, parser).getroot()
    # Matplotlib's style rule would apply to the whole page.
    etree.strip_elements(root, f"{_SVG_NAMESPACE}style", f"{_SVG_NAMESPACE}metadata", etree.Comment)
    for element in list(root.iter()):
        if element.tag == f"{_SVG_NAMESPACE}a":
            _add_tooltip(element, tooltips[element.attrib[_XLINK_HREF]])
        else:
            _prefix_ids(element, svg_path.stem)

    width = float(root.attrib.pop("width").removesuffix("pt"))
    del root.attrib["height"]
    root.set("style", f"max-width:{_MAX_SCALE * width:.0f}px;min-width:{_MIN_SCALE * width:.0f}px")
    table_path = svg_path.with_suffix(".tsv")
    attachment = attach_file(table_path.name, table_path.read_text(encoding="utf-8"))
    return Markup(etree.tostring(root, encoding="unicode")) + attachment


def _add_tooltip(link: Any, text: str) -> None:
    link.attrib.pop("target", None)
    link.set("class", "dot")
    etree.SubElement(link, f"{_SVG_NAMESPACE}title").text = text


def _prefix_ids(element: Any, prefix: str) -> None:
    """Make an element's id and references unique in the page, since figures reuse the same ids."""
    for attribute, value in element.attrib.items():
        if attribute == "id":
            element.set(attribute, f"{prefix}-{value}")
        elif attribute in (_XLINK_HREF, "clip-path"):
            element.set(attribute, re.sub(r"^(url\()?#", rf"\g<0>{prefix}-", value))
