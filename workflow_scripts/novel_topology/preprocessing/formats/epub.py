"""Extract the text of an EPUB: the documents of its spine, in reading order."""

import io
import posixpath
import zipfile

from novel_topology.errors import InputError
from novel_topology.preprocessing.cleaning.annotated_text import AnnotatedText
from novel_topology.preprocessing.formats.archive import (
    CORRUPT_ARCHIVE_REMEDY,
    EPUB_CONTAINER_PATH,
    ZIP_ERRORS,
    read_member,
    read_members,
    resolve_href,
)
from novel_topology.preprocessing.formats.files import decode_markup
from novel_topology.preprocessing.formats.html import append_html
from novel_topology.preprocessing.formats.markup import PARAGRAPH_BREAK, TextBuilder, parse_xml

_ENCRYPTION_PATH = "META-INF/encryption.xml"


def read_epub(content: bytes) -> AnnotatedText:
    """Parse an EPUB. Documents with `linear="no"`, such as the cover, become removable spans."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            spine = _read_spine(archive)
            # Obfuscated fonts are listed as encrypted too, and do not affect the text.
            if _list_encrypted_members(archive).intersection(spine):
                raise InputError("is protected by DRM. Use a copy without DRM.")
            documents = read_members(archive, list(spine))
    except ZIP_ERRORS as error:
        raise InputError(
            f"is not an EPUB, or is a corrupt one ({error}). {CORRUPT_ARCHIVE_REMEDY}"
        ) from error

    builder = TextBuilder()
    for (name, is_linear), document in zip(spine.items(), documents, strict=True):
        start = len(builder.segments)
        try:
            append_html(decode_markup(document), builder)
        except InputError as error:
            raise InputError(f"has the document {name}, which {error}") from error
        if not is_linear:
            builder.add_span("outside the reading order", start, len(builder.segments))
        builder.segments.append(PARAGRAPH_BREAK)
    return builder.build()


def _read_attribute_values(
    archive: zipfile.ZipFile, member_name: str, tag: str, attribute: str
) -> list[str]:
    root = parse_xml(read_member(archive, member_name))
    return [element.get(attribute, "") for element in root.iter(f"{{*}}{tag}")]


def _list_encrypted_members(archive: zipfile.ZipFile) -> set[str]:
    if _ENCRYPTION_PATH not in archive.namelist():
        return set()
    uris = _read_attribute_values(archive, _ENCRYPTION_PATH, "CipherReference", "URI")
    return set(map(resolve_href, uris))


def _read_spine(archive: zipfile.ZipFile) -> dict[str, bool]:
    """Map each document's member name to whether it is in the linear reading order."""
    package_hrefs = _read_attribute_values(archive, EPUB_CONTAINER_PATH, "rootfile", "full-path")
    if not package_hrefs:
        raise InputError(f"is an EPUB that names no package file. {CORRUPT_ARCHIVE_REMEDY}")
    package_path = resolve_href(package_hrefs[0])
    package = parse_xml(read_member(archive, package_path))
    items_by_id = {item.get("id"): item for item in package.iter("{*}item")}
    spine: dict[str, bool] = {}
    for reference in package.iter("{*}itemref"):
        item_id = reference.get("idref")
        item = items_by_id.get(item_id)
        if item is None:
            raise InputError(
                f"is an EPUB whose spine refers to the missing item {item_id!r}. "
                f"{CORRUPT_ARCHIVE_REMEDY}"
            )
        if not item.get("media-type", "").startswith("image/"):
            name = resolve_href(item.get("href", ""), posixpath.dirname(package_path))
            spine[name] = spine.get(name) or reference.get("linear") != "no"
    return spine
