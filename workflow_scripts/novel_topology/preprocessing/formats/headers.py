"""Read a book's author, title and language from its TEI header or EPUB package.

Planning calls this, so it uses only the standard library and stops parsing after the header.
"""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from novel_topology.errors import InputError
from novel_topology.preprocessing.formats.archive import (
    EPUB_CONTAINER_PATH,
    ZIP_ERRORS,
    read_member,
    resolve_href,
)

# The first element after the header, in TEI and in an EPUB package.
_BODY_TAGS = ("text", "manifest")
_MAX_LEADING_WHITESPACE = 100
# Descendants whose text is not part of a name or a title.
_ANNOTATION_TAGS = ("idno", "note", "date", "birth", "death", "affiliation", "email", "ptr")
_NAME_PART_TAGS = ("forename", "nameLink", "surname", "genName")
# The MARC relator code for an author.
_AUTHOR_ROLE = "aut"
_AUTHOR_SEPARATOR = re.compile(";| & | and ")
_BRACKETS_AND_DATES = re.compile(
    r"\([^()]*\)\.?|\[[^\[\]]*\]\.?|\b(?:[bd]\. |ca?\. |fl\. )?\d{3,4}\b[^,]*"
)
_ANONYMOUS = re.compile(
    r"(?:anon(?:ym\w*)?|unknown(?: author)?|various|unbekannt|n\.n)?\.?", re.IGNORECASE
)
# After a shorter word, a period marks an initial or an abbreviation.
_TRAILING_PERIOD = re.compile(r"(?<=\w{4})\.$")
_GENERATIONAL_SUFFIX = re.compile(r"[JS]n?r\.?|I{2,3}|IV|père|fils")
_EDITION_NOTE = re.compile(
    r" ?[:(\[] ?(?:[^:()\[\]]*\bELTeC\b[^:]*|"
    r"(?:an? )?(?:digital|electronic|TEI|machine-readable) (?:edition|version|transcription)\W*$)",
    re.IGNORECASE,
)
# The ISO 639-1 code, the ISO 639-2 codes and the English name, for ELTeC's languages and others.
_LANGUAGE_ALIASES = """
    ar/ara/arabic ca/cat/catalan cs/ces/cze/czech da/dan/danish de/deu/ger/german
    el/ell/gre/greek en/eng/english es/spa/spanish fi/fin/finnish fr/fra/fre/french
    he/heb/hebrew hr/hrv/croatian hu/hun/hungarian it/ita/italian ja/jpn/japanese ko/kor/korean
    la/lat/latin lt/lit/lithuanian lv/lav/latvian nl/nld/dut/dutch no/nor/nob/nno/norwegian
    pl/pol/polish pt/por/portuguese ro/ron/rum/romanian ru/rus/russian sk/slk/slo/slovak
    sl/slv/slovenian sr/srp/serbian sv/swe/swedish tr/tur/turkish uk/ukr/ukrainian
    zh/zho/chi/chinese
"""
_CODE_BY_ALIAS = {
    alias: aliases[:2] for aliases in _LANGUAGE_ALIASES.split() for alias in aliases.split("/")
}
# Undetermined, multiple languages, and no linguistic content.
_NON_LANGUAGE_CODES = ("und", "mul", "zxx")


class BookHeader(NamedTuple):
    """The metadata that a file declares. An undeclared field is ""."""

    author: str = ""
    title: str = ""
    language: str = ""


class _StopParsing(Exception):
    """Raised at the end of the header."""


def read_header(path: Path) -> BookHeader:
    """Read the header of a TEI or EPUB file. Any other or invalid file gives an empty header."""
    suffix = path.suffix.lower()
    with suppress(OSError, InputError, LookupError, expat.ExpatError, *ZIP_ERRORS):
        if suffix == ".epub":
            return _read_epub_header(path)
        if suffix in (".xml", ".tei"):
            return _read_tei_header(path)
    return BookHeader()


def normalize_language_code(tag: str) -> str:
    """Reduce a language tag or English name to its ISO 639-1 code. An unknown code is kept."""
    code = re.split("[-_]", tag.strip().lower())[0]
    return "" if code in _NON_LANGUAGE_CODES else _CODE_BY_ALIAS.get(code, code)


def _read_tei_header(path: Path) -> BookHeader:
    with path.open("rb") as stream:
        root = _parse_until_body(stream)
    titles = root.findall("teiHeader/fileDesc/titleStmt/title")
    titles.sort(key=lambda title: title.get("type", "main") != "main")
    authors = root.findall("teiHeader/fileDesc/titleStmt/author")
    if not authors:
        authors = root.findall("teiHeader/fileDesc/sourceDesc/*[1]//author")
    languages = root.findall("teiHeader//langUsage/language")
    languages.sort(key=_get_usage_percent, reverse=True)
    language_tags = [
        *(text.get("lang", "") for text in root.findall("text")),
        *(language.get("ident", "") for language in languages),
        root.get("lang", ""),
    ]
    return _make_header(map(_extract_tei_name, authors), titles, language_tags)


def _get_usage_percent(language: Element) -> int:
    return int(re.sub(r"\D.*", "", language.get("usage", "")) or 0)


def _extract_tei_name(author: Element) -> str:
    person = next((child for child in author if child.tag in ("persName", "name")), author)
    if person.find("surname") is None or person.find("forename") is None:
        return _extract_text(person)
    return " ".join(_extract_text(part) for tag in _NAME_PART_TAGS for part in person.findall(tag))


def _read_epub_header(path: Path) -> BookHeader:
    with zipfile.ZipFile(path) as archive:
        container = _parse_until_body(io.BytesIO(read_member(archive, EPUB_CONTAINER_PATH)))
        package_path = resolve_href(container.findall(".//rootfile")[0].get("full-path", ""))
        package = _parse_until_body(io.BytesIO(read_member(archive, package_path)))
    # EPUB 3 declares a creator's role in a <meta> element, and EPUB 2 in an attribute.
    roles_by_id = {
        meta.get("refines", "").lstrip("#"): _extract_text(meta)
        for meta in package.iterfind(".//meta[@property='role']")
    }
    authors = []
    for creator in package.iter("creator"):
        # No key starts with "#", so a creator without an id gets the default.
        refined_role = roles_by_id.get(creator.get("id", "#"), _AUTHOR_ROLE)
        if creator.get("role", refined_role) == _AUTHOR_ROLE:
            authors.append(_extract_text(creator))
    language_tags = map(_extract_text, package.iter("language"))
    return _make_header(authors, package.iter("title"), language_tags)


def _parse_until_body(stream: BinaryIO) -> Element:
    """Parse XML up to the first of `_BODY_TAGS`, and return the root. Prefixes are removed."""
    builder = TreeBuilder()
    elements: list[Element] = []

    def handle_start(tag: str, attributes: dict[str, str]) -> None:
        local_attributes = {_remove_prefix(name): value for name, value in attributes.items()}
        element = builder.start(_remove_prefix(tag), local_attributes)
        elements.append(element)
        if element.tag in _BODY_TAGS:
            raise _StopParsing

    parser = expat.ParserCreate()
    parser.StartElementHandler = handle_start
    parser.EndElementHandler = lambda tag: builder.end(_remove_prefix(tag))
    parser.CharacterDataHandler = builder.data
    # This makes expat report an entity such as &eacute; instead of failing. It opens no DTD.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: builder.data(unescape(f"&{name};"))
    with suppress(_StopParsing):
        # expat rejects whitespace before the XML declaration.
        parser.Parse(stream.read(_MAX_LEADING_WHITESPACE).lstrip(b" \t\r\n"), False)
        parser.ParseFile(stream)
    return elements[0]


def _remove_prefix(qualified_name: str) -> str:
    return qualified_name.rpartition(":")[2]


def _extract_text(element: Element) -> str:
    """Return an element's normalized text. This empties its annotations in place."""
    for descendant in element.iter():
        if descendant.tag in _ANNOTATION_TAGS:
            descendant.text = ""
            del descendant[:]
    text = "".join(element.itertext())
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _make_header(
    author_fields: Iterable[str], titles: Iterable[Element], language_tags: Iterable[str]
) -> BookHeader:
    """Join all distinct authors, and take the first non-empty title and language."""
    names = dict.fromkeys(
        _normalize_catalog_name(name)
        for field in author_fields
        for name in _AUTHOR_SEPARATOR.split(field)
    )
    title = next(filter(None, map(_extract_text, titles)), "")
    return BookHeader(
        author=" and ".join(name for name in names if not _ANONYMOUS.fullmatch(name)),
        title=_EDITION_NOTE.sub("", title).strip(),
        language=next(filter(None, map(normalize_language_code, language_tags)), ""),
    )


def _normalize_catalog_name(name: str) -> str:
    """Convert "Ward, Humphry, Mrs. (1851-1920)" to "Mrs. Humphry Ward"."""
    name = _TRAILING_PERIOD.sub("", _BRACKETS_AND_DATES.sub("", name))
    parts = [" ".join(part.split()) for part in name.split(",")]
    parts = [part for part in parts if part.strip(".") and not part.lower().startswith("pseud")]
    suffixes = [part for part in parts if _GENERATIONAL_SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    return " ".join([*reversed(parts), *suffixes])
