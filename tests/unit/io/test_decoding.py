import pytest

from novel_topology.errors import InputError
from novel_topology.io.decoding import decode_text

POLISH = "Żaneta długo patrzyła na rzekę, a później wróciła do młyna, gdzie czekał już Michał. "
RUSSIAN = "Вера долго смотрела на реку, а потом вернулась на мельницу, где её ждал Семён. "
FRENCH = "Hélène regarda longtemps la rivière, où sa sœur l’attendait déjà près du moulin. "


@pytest.mark.parametrize(
    ("sentence", "encoding"),
    [
        *((POLISH, name) for name in ("cp1250", "iso8859-2", "utf-16", "utf-16-le", "utf-8-sig")),
        *((RUSSIAN, name) for name in ("cp1251", "koi8-r", "cp866")),
        *((FRENCH, name) for name in ("cp1252", "mac-roman")),
    ],
)
def test_decode_text_detects_encoding(sentence, encoding):
    text = sentence * 30
    assert decode_text(text.encode(encoding)) == text


def test_decode_text_with_invalid_byte_in_utf8_reports_its_line():
    with pytest.raises(InputError, match="invalid byte 0xE9 on line 3"):
        decode_text(f"{FRENCH}\n{FRENCH}\n".encode() + b"caf\xe9 noir")


def test_decode_text_with_too_few_accents_for_detection_raises():
    text = "They sat in the shade and talked of the harvest. " * 50 + "Renée"
    with pytest.raises(InputError, match=r"encoding.*Save it as UTF-8"):
        decode_text(text.encode("mac-roman"))
