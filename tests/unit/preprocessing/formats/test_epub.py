import random
import zipfile

import pytest

from novel_topology.errors import InputError
from novel_topology.preprocessing.formats import archive
from novel_topology.preprocessing.reading import read_novel
from support.book_files import FILLER, make_xhtml, write_epub


@pytest.mark.parametrize("encrypted_member", ["", "OPS/fonts/serif.otf"])
def test_read_epub_follows_linear_spine_order(tmp_path, encrypted_member):
    book = read_novel(write_epub(tmp_path, encrypted_member=encrypted_member))
    assert book.text == f"Zoë came first.\n{FILLER}\n"
    assert book.cuts == [("outside the reading order", 4, "This is the cover.")]


def test_start_phrase_restores_non_linear_document(tmp_path):
    book = read_novel(write_epub(tmp_path), start="This is the cover")
    assert book.text == f"This is the cover.\n{FILLER}\n"


def test_read_epub_decodes_unflagged_utf8_names_and_keeps_cdata(tmp_path):
    path = tmp_path / "a.epub"
    with zipfile.ZipFile(path, "w") as epub:
        epub.writestr("META-INF/container.xml", '<c><rootfile full-path="my%20book.opf"/></c>')
        epub.writestr("my book.opf", '<p><item id="a" href="é.html"/><itemref idref="a"/></p>')
        epub.writestr("QQ.html", make_xhtml(f"<p><![CDATA[Zoë & <Tom> came.]]> {FILLER}</p>"))
    # zipfile would set the UTF-8 flag for a non-ASCII name.
    path.write_bytes(path.read_bytes().replace(b"QQ", "é".encode()))
    assert read_novel(path).text == f"Zoë & <Tom> came. {FILLER}\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encrypted_member": "OPS/text/b%20c.xhtml"}, "DRM"),
        ({"omitted_member": "OPS/a.xhtml"}, "incomplete EPUB.*a.xhtml"),
        ({"omitted_member": "META-INF/container.xml"}, "incomplete EPUB"),
    ],
)
def test_read_epub_with_encrypted_or_missing_member_raises(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        read_novel(write_epub(tmp_path, **options))


def test_read_epub_with_corrupt_byte_raises_or_returns_complete_text(tmp_path):
    path = write_epub(tmp_path)
    content = path.read_bytes()
    expected = read_novel(path).text
    rng = random.Random(0)
    messages = []
    for _ in range(300):
        corrupt_content = bytearray(content)
        corrupt_content[rng.randrange(len(content))] ^= rng.randrange(1, 256)
        path.write_bytes(corrupt_content)
        try:
            assert read_novel(path).text == expected
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert not any(str(tmp_path) in message for message in messages)


def test_read_epub_over_unpacked_size_limit_raises(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to over the limit"):
        read_novel(write_epub(tmp_path))
