"""Read the ZIP archive of an EPUB or Word file, within a size limit."""

import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from novel_topology.errors import InputError

MAX_UNPACKED_BYTES = 100_000_000
EPUB_CONTAINER_PATH = "META-INF/container.xml"
CORRUPT_ARCHIVE_REMEDY = "Download it again, or convert it to plain text."
# What zipfile raises for a corrupt archive.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800


def read_members(archive: zipfile.ZipFile, names: Sequence[str]) -> list[bytes]:
    """Return the content of each of an EPUB's members in `names`."""
    members_by_name = {_decode_member_name(member): member for member in archive.infolist()}
    for name in names:
        if name not in members_by_name:
            raise InputError(f"is an incomplete EPUB, which lacks {name}. {CORRUPT_ARCHIVE_REMEDY}")
    members = [members_by_name[name] for name in names]
    check_members(members)
    # A bounded read keeps a member that understates its size from exhausting the memory.
    return [archive.open(member).read(member.file_size + 1) for member in members]


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Return the content of one member of an EPUB."""
    return read_members(archive, [name])[0]


def check_members(members: Iterable[zipfile.ZipInfo]) -> None:
    """Reject encryption, unsupported compression, and a total size over `MAX_UNPACKED_BYTES`."""
    total_bytes = 0
    for member in members:
        total_bytes += member.file_size
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise InputError("is password-protected. Use a copy without a password.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                f"uses ZIP compression method {member.compress_type}, expected stored or "
                f"deflated. {CORRUPT_ARCHIVE_REMEDY}"
            )
    if total_bytes > MAX_UNPACKED_BYTES:
        raise InputError(
            f"unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB of text. Split it."
        )


def resolve_href(href: str, base_directory: str = "") -> str:
    """Return the name of the member that `href` refers to."""
    url_path, _, _ = href.partition("#")
    path = posixpath.normpath(posixpath.join(base_directory, unquote(url_path)))
    return unicodedata.normalize("NFC", path.lstrip("/"))


def _decode_member_name(member: zipfile.ZipInfo) -> str:
    """EPUB requires UTF-8 names, but zipfile decodes them as CP437 unless a flag is set."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        name = name.encode("cp437", "replace").decode("utf-8", "replace")
    return unicodedata.normalize("NFC", name)
