"""Size limits, declared encodings and invalid files."""

import random

import pytest

from novel_topology.errors import InputError
from novel_topology.preprocessing.formats import files
from novel_topology.preprocessing.reading import read_novel
from support.book_files import FILLER, make_tei, make_xhtml, write_epub, write_file


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.html", '<meta charset="{}"><p>{}'),
        ("a.html", '<meta http-equiv="Content-Type" content="text/html; charset={}"><p>{}'),
        ("a.xhtml", "<?xml version='1.0' encoding='{}'?><html><p>{}</p></html>"),
        ("a.xml", "<?xml version='1.0' encoding='{}'?><TEI><text><p>{}</p></text></TEI>"),
    ],
)
@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8", "utf-16"])
def test_decode_markup_uses_declared_encoding_unless_unicode(tmp_path, name, template, encoding):
    # One non-ASCII letter is too few for detection.
    story = "The boats came in with the tide. " * 40 + "So did Michał."
    path = write_file(tmp_path, name, template.format("iso-8859-2", story).encode(encoding))
    assert read_novel(path).text == story + "\n"


def test_read_book_bytes_over_size_limit_raises(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="is over the limit"):
        read_novel(write_epub(tmp_path))


def test_read_book_bytes_with_missing_file_raises(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_novel(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "is empty"),
        ("a.epub", " \n", "is empty"),
        ("a.txt", "\ufeff", "0 words left"),
        ("a.pdf", "%PDF-1.7 " + FILLER, "PDF"),
        ("a.txt", "%PDF-1.7 " + FILLER, "PDF"),
        ("a.txt", bytes(5000), "binary"),
        ("a.txt", random.Random(0).randbytes(5000), "not text"),
        ("a.html", random.Random(1).randbytes(5000), "not text"),
        ("a.txt", b"PK\x03\x04" + FILLER.encode(), "ZIP"),
        ("a.txt", make_xhtml(FILLER), "markup"),
        ("a.odt", FILLER, "format that is not read"),
        ("a.docx", FILLER, "not a Word document"),
        ("a.epub", FILLER, "not an EPUB"),
        ("a.xml", make_tei(FILLER)[:-3], "invalid XML"),
        ("a.xml", f"<feed>{FILLER}</feed>", "<feed>"),
        ("a.html", "<html><script>load()</script></html>", "0 words left"),
        ("a.txt", f"{FILLER} *** START OF THE PROJECT GUTENBERG EBOOK A *** So.", "words left"),
        ("a.txt", FILLER + "x" * 5000, "word of 5,000 characters"),
    ],
    ids=lambda value: repr(value)[:16],
)
def test_read_novel_with_invalid_file_reports_cause_without_path(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message) as error:
        read_novel(write_file(tmp_path, name, content))
    assert str(tmp_path) not in str(error.value)


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_read_novel_with_three_million_words_on_one_line_keeps_all(tmp_path, name):
    story = " ".join([FILLER] * 11_000)
    assert read_novel(write_file(tmp_path, name, story)).text == story + "\n"
