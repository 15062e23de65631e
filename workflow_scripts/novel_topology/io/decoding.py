"""Decode the bytes of books and tables. An uncertain encoding is an error."""

import codecs
import re

from novel_topology.errors import InputError

_REMEDY = "Save it as UTF-8."
# Below this confidence, chardet's guess is no better than chance.
_MIN_CONFIDENCE = 0.05
# Text with over one NUL in this many bytes is UTF-16 or UTF-32 without a byte order mark.
_BYTES_PER_NUL = 50
# Text is rejected if over one in this many of its non-ASCII characters looks like mojibake.
_CHARACTERS_PER_MOJIBAKE = 10
_NON_ASCII = re.compile("[^\x00-\x7f]")
# What a wrong encoding produces inside a word: "RenÈe", "Micha³em", "¯eromski", "Èäèîò".
_MOJIBAKE = re.compile(
    r"(?<=[a-z])[À-ÖØ-ÞŠŒŽŸ\x80-\x9f³¹]|(?:(?<=[a-z])[¡-ª¬®-³µ¶¸-º¼-¿×÷†‡ˆ‰˜ƒ‘]|[£¥¦¯ƒ])(?=[a-z])"
    r"|[À-ÿ](?=[À-ÿ]{3})|ñ(?=[csk])|(?<=[a-z])ì(?=[a-z])"
)


def decode_text(content: bytes, *, is_short: bool = False) -> str:
    """Decode a file that does not declare its encoding, or raise `InputError`.

    Set `is_short` for a table, which has too few accents to distinguish 8-bit encodings. If it is
    not Unicode, it is then decoded as Windows-1252, which Western spreadsheet programs write.
    """
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return content.decode("utf-16")
        except UnicodeDecodeError as error:
            raise InputError(f"is corrupt UTF-16 text. {_REMEDY}") from error

    has_wide_characters = _BYTES_PER_NUL * content.count(0) > len(content)
    if not has_wide_characters:
        try:
            return content.decode("utf-8-sig").replace("\x00", "")
        except UnicodeDecodeError as error:
            _reject_corrupt_utf8(error)

    cp1252_text = content.decode("cp1252", "replace")
    if is_short and not has_wide_characters:
        text, confidence = cp1252_text, 1.0
    else:
        text, confidence = _detect_and_decode(content)
    if _has_mojibake(text) or (confidence < _MIN_CONFIDENCE and text != cp1252_text):
        raise InputError(f"is not text in an encoding that can be detected reliably. {_REMEDY}")
    return text


def _has_mojibake(text: str) -> bool:
    if "\N{REPLACEMENT CHARACTER}" in text:
        return True
    offsets = [match.start() for match in _NON_ASCII.finditer(text)]
    mojibake_count = sum(bool(_MOJIBAKE.match(text, offset)) for offset in offsets)
    return _CHARACTERS_PER_MOJIBAKE * mojibake_count > len(offsets)


def _detect_and_decode(content: bytes) -> tuple[str, float]:
    """Return the text in the encoding that chardet detects, and chardet's confidence."""
    # chardet is slow to import, and planning may run without it.
    import chardet

    detection = chardet.detect(
        content.replace(b"\r", b"\n"),  # Carriage returns alone would bias it towards Mac Roman.
        max_bytes=len(content),
        prefer_superset=True,
        no_match_encoding=None,
    )
    if not detection["encoding"]:
        raise InputError(f"is a binary file, not text in a known encoding. {_REMEDY}")
    return content.decode(detection["encoding"], "replace"), detection["confidence"]


def _reject_corrupt_utf8(error: UnicodeDecodeError) -> None:
    """Raise if the content is mostly UTF-8, as another encoding would corrupt the valid part."""
    content = error.object
    valid_text = content.decode("utf-8", "ignore")
    non_ascii_count = len(valid_text) - len(valid_text.encode("ascii", "ignore"))
    invalid_byte_count = len(content) - len(valid_text.encode())
    if 2 * non_ascii_count >= invalid_byte_count:
        line_number = len(content[: error.start + 1].splitlines())
        raise InputError(
            f"is in the encoding UTF-8, but has the invalid byte 0x{content[error.start]:02X} on "
            f"line {line_number}. Retype that character, and save the file as UTF-8."
        ) from error
