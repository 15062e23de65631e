import subprocess
import sys
import zipfile
from collections import Counter

import pytest

from novel_topology.preprocessing.formats.headers import read_header
from support.book_files import write_epub, write_file
from support.workflow import ROOT


def write_tei_header(directory, title_statement, profile="", encoding="utf-8"):
    """Write a TEI file with a malformed body, which `read_header` must not parse."""
    source = (
        f'<?xml version="1.0" encoding="{encoding}"?><TEI xmlns="http://www.tei-c.org/ns/1.0" '
        f'xml:lang="en"><teiHeader><fileDesc><titleStmt>{title_statement}</titleStmt></fileDesc>'
        f"{profile}</teiHeader><text><p>Unclosed paragraph.</text>"
    )
    return write_file(directory, "a.xml", source.encode(encoding))


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ("Lee, Ann Mary (1804-1881).", "Ann Mary Lee"),
        ("Lee, Ann, 1804-1881", "Ann Lee"),
        ("Lee, Ann [pseud. Ann Hill] (1804–1881)", "Ann Lee"),
        ("Vesta, [pseud.]", "Vesta"),
        ("Lee, John, Mrs.", "Mrs. John Lee"),
        ("Lee, A. M.", "A. M. Lee"),
        ("John Lee, Jr.", "John Lee Jr."),
        ("Lee, Ann; Hill, Tom", "Ann Lee and Tom Hill"),
        ("Ren&eacute;e Roche<idno>Q5</idno>", "Renée Roche"),
        ("<persName><surname>Lee</surname><forename>Ann</forename></persName>", "Ann Lee"),
        ("Lee, Ann</author><author>Hill, Tom</author><author>Ann Lee", "Ann Lee and Tom Hill"),
        ("Anonymous", ""),
    ],
)
def test_read_header_normalizes_catalog_names(tmp_path, declared, expected):
    path = write_tei_header(tmp_path, f"<author>{declared}</author>")
    assert read_header(path).author == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1250"])
def test_read_header_strips_edition_note_and_normalizes_language(tmp_path, encoding):
    title = "<title>Młyn: A Tale :\n ELTec edition : ELTeC edition</title>"
    profile = '<profileDesc><langUsage><language ident="pol"/></langUsage></profileDesc>'
    path = write_tei_header(tmp_path, title, profile, encoding)
    assert read_header(path) == ("", "Młyn: A Tale", "pl")


def test_read_header_of_epub_omits_translators_and_illustrators(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as epub:
        epub.writestr("META-INF/container.xml", '<c><rootfile full-path="a%20b.opf"/></c>')
        epub.writestr(
            "a b.opf",
            '<package xmlns:dc="d" xmlns:opf="o"><metadata><dc:title>The Mill</dc:title>'
            '<dc:creator opf:role="ill">Tom Hill</dc:creator><dc:creator>Lee, Ann</dc:creator>'
            '<dc:creator id="t">Bea Moss</dc:creator><meta refines="#t" property="role">trl</meta>'
            "<dc:language>EN-gb</dc:language></metadata></package>",
        )
    assert read_header(tmp_path / "a.epub") == ("Ann Lee", "The Mill", "en")


@pytest.mark.parametrize("name", ["a.xml", "a.epub", "a.txt"])
@pytest.mark.parametrize(
    "content", [None, b"", b"\xff<", b"<?xml version='1.0' encoding='x'?><a/>"]
)
def test_read_header_of_missing_or_invalid_file_is_empty(tmp_path, name, content):
    if content is not None:
        write_file(tmp_path, name, content)
    assert read_header(tmp_path / name) == ("", "", "")


def test_headers_and_corpus_tables_are_read_without_site_packages(tmp_path):
    write_tei_header(tmp_path, "<title>The Mill</title>")
    write_epub(tmp_path)
    table = write_file(tmp_path, "books.csv", "author,path\nZoë,a.xml\nZoë,book.EPUB\n")
    program = (
        "import sys\n"
        "from novel_topology.corpus.loading import load_corpus\n"
        "print([(novel.id, novel.language) for novel in load_corpus(sys.argv[1]).novels])"
    )
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", program, table], cwd=ROOT / "workflow_scripts", text=True
    )
    assert output.strip() == "[('a', 'en'), ('book', '')]"


def test_read_header_of_eltec_gives_consistent_authors_and_clean_titles(data):
    headers = [read_header(path) for path in (data / "eltec_eng").glob("*.xml")]
    book_counts = Counter(header.author for header in headers)
    assert Counter(book_counts.values()) == {1: 69, 3: 10}
    for author in ("Benjamin Disraeli", "Ouida", "George Eliot"):
        assert book_counts[author] == 3
    assert {header.language for header in headers} == {"en"}
    assert not any("edition" in header.title for header in headers)
