"""Behaviour that the markup formats share."""

from collections import Counter

import pytest

from novel_topology.errors import InputError
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.tokenization import tokenize
from support.book_files import FILLER, make_tei, make_xhtml, write_file


@pytest.mark.parametrize(
    ("name", "template", "note"),
    [
        (
            "a.xml",
            make_tei("<front><div type='preface'>{}</div></front><body>{}</body><back>{}</back>"),
            "<note>Born 1801.</note>",
        ),
        (
            "a.html",
            make_xhtml("<div role='doc-preface'>{}</div>{}<div epub:type='afterword'>{}</div>"),
            "<sup>1</sup>",
        ),
    ],
    ids=["tei", "html"],
)
def test_start_and_end_phrases_restore_marked_paratext_except_notes(tmp_path, name, template, note):
    front = f"<p>Well. I knew{note} her well.</p>"
    back = "<p>She is gone now. Buy more.</p>"
    path = write_file(tmp_path, name, template.format(front, f"<p>{FILLER}</p>", back))
    assert read_novel(path).text == f"{FILLER}\n"
    book = read_novel(path, start="I knew her", end="gone now")
    assert book.text == f"I knew her well.\n{FILLER}\nShe is gone now.\n"


def test_parse_xml_with_external_entity_raises_without_reading_it(tmp_path):
    external_file = write_file(tmp_path, "other.txt", "Hidden words")
    doctype = f'<!DOCTYPE TEI [<!ENTITY other SYSTEM "{external_file.as_uri()}">]>'
    path = write_file(tmp_path, "a.xml", make_tei(f"<p>&other; {FILLER}</p>", doctype))
    with pytest.raises(InputError, match="entity") as error:
        read_novel(path)
    assert "Hidden" not in str(error.value)


def test_parse_xml_with_exponential_entity_expansion_raises(tmp_path):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(8))
    doctype = f'<!DOCTYPE TEI [<!ENTITY e0 "ha ">{entities}]>'
    with pytest.raises(InputError, match="invalid XML"):
        read_novel(write_file(tmp_path, "a.xml", make_tei("<p>&e8;</p>", doctype)))


def test_all_formats_of_alice_give_nearly_the_same_words(data):
    def read_words(name):
        return tokenize(read_novel(data / "formats" / name).text.lower())

    expected = read_words("gutenberg_txt/11-0.txt")
    for name in (
        "gutenberg_txt/alice30.txt",
        "html/11-h.htm",
        "epub/pg11.epub",
        "tei/ENG18652_Carroll.xml",
    ):
        words = read_words(name)
        assert words[:20] == expected[:20]
        assert words[-20:] == expected[-20:]
        assert (Counter(expected) - Counter(words)).total() < 0.01 * len(expected)
        assert len(words) == pytest.approx(len(expected), rel=0.005)
