"""Read and decode a book file, rejecting what cannot be a book.

The error messages omit the path, which the caller prepends.
"""

import codecs
import re
from pathlib import Path

from novel_topology.errors import InputError
from novel_topology.io.decoding import decode_text

BOOK_SUFFIXES = (
    ".txt",
    ".epub",
    ".html",
    ".htm",
    ".xhtml",
    ".xml",
    ".tei",
    ".docx",
    ".md",
    ".markdown",
)
MAX_FILE_BYTES = 100_000_000
_PDF_SIGNATURE = b"%PDF-"
_PDF_SEARCH_BYTES = 1024
_ZIP_SIGNATURE = b"PK\x03\x04"
_SAMPLE_SIZE = 65_536
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
_MAX_CONTROL_CHARACTER_RATIO = 0.01
# lxml's detection falls back to Latin-1 for an unknown name or a declaration after an accent.
_ENCODING_DECLARATION = re.compile(
    rb"<(?:\?xml|meta)\s[^<>]*?(?:encoding|charset)\s*=[\s\"']*(?:x-)?([\w-]+)", re.IGNORECASE
)


def read_book_bytes(path: Path) -> bytes:
    """Read a file, or raise `InputError` if it is missing, unreadable, too large, empty or PDF."""
    if not path.is_file():
        raise InputError("does not exist or is not a file. Check the path.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(
            f"is over the limit of {MAX_FILE_BYTES // 10**6} MB for a book. "
            "Use an edition without images, or split it."
        )
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check its permissions.") from error
    if not content or content.isspace():
        raise InputError("is empty. Copy or download it again.")
    if content[:_PDF_SEARCH_BYTES].lstrip().startswith(_PDF_SIGNATURE):
        raise InputError("is a PDF, which is not supported. Use a plain text or EPUB edition.")
    return content


def decode_markup(content: bytes) -> str:
    """Decode HTML or XML in its declared encoding, unless it is valid UTF-8."""
    declaration = _ENCODING_DECLARATION.search(content, 0, _SAMPLE_SIZE)
    encoding = declaration[1].decode().lower() if declaration else "utf-8"
    # Editors convert a file to UTF-8 without updating its declaration.
    if encoding.startswith("utf") or _is_valid_utf8(content):
        return decode_book(content)
    try:
        # As in browsers, these two encodings are aliases of Windows-1252.
        is_cp1252_alias = codecs.lookup(encoding).name in ("ascii", "iso8859-1")
        return content.decode("cp1252" if is_cp1252_alias else encoding)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"cannot be decoded in its declared encoding {encoding}. Save it as UTF-8."
        ) from error


def _is_valid_utf8(content: bytes) -> bool:
    return content.decode("utf-8", "ignore").encode() == content


def decode_book(content: bytes) -> str:
    """Decode a text file, or raise `InputError` if it is binary."""
    if content.startswith(_ZIP_SIGNATURE):
        raise InputError(
            "is a ZIP archive, not text. Rename it to .epub or .docx if it is in that format, "
            "or save it as plain text."
        )
    text = decode_text(content)
    sample = text[:_SAMPLE_SIZE]
    if len(_CONTROL_CHARACTER.findall(sample)) > _MAX_CONTROL_CHARACTER_RATIO * len(sample):
        raise InputError("is a binary file, not text. Save the book as UTF-8 plain text.")
    return text


def find_tokens_file(entities_path: Path) -> Path:
    """Return the `.tokens` file of a BookNLP run, allowing for a capitalized suffix."""
    candidates = [entities_path.with_suffix(suffix) for suffix in (".tokens", ".TOKENS", ".Tokens")]
    return next(filter(Path.exists, candidates), candidates[0])
