"""Infer authors and titles from a directory's layout, file names and headers."""

from collections import Counter

import pytest

from novel_topology.corpus.loading import load_corpus
from support.book_files import TEI_WITH_HEADER, create_empty_files, write_file


def load_generated_directory(directory, file_names):
    for name in file_names:
        write_file(directory, name, TEI_WITH_HEADER if name.endswith(".xml") else "")
    return load_corpus(str(directory))


@pytest.mark.parametrize(
    "expected_authors",
    [
        {
            "George_Eliot_Romola.txt": "George Eliot",
            "George_Eliot_Adam_Bede.txt": "George Eliot",
            "George_Gissing_The_Odd_Women.txt": "George Gissing",
            "Austen_Emma.txt": "Austen",
        },
        {
            "Eliot_Adam_Bede.txt": "Eliot",
            "Eliot_Silas_Marner.txt": "Eliot",
            "James_The_Europeans.txt": "James",
            "James_The_Bostonians.txt": "James",
        },
        dict.fromkeys(
            ["Trollope_Phineas_Finn.txt", "Trollope_Phineas_Redux.txt", "Trollope_Orley_Farm.txt"],
            "Trollope",
        ),
        dict.fromkeys(["Eliot_Romola_1.txt", "Eliot_Romola_vol_2.txt"], "Eliot"),
        {f"George_{name}_{n}.txt": f"George {name}" for name in ("Eliot", "Sand") for n in (1, 2)},
        dict.fromkeys(["prus_lalka_1890.txt", "prus_faraon_1897.txt"], "prus"),
        dict.fromkeys(["H_G_Wells_Kipps.txt", "H_G_Wells_Tono_Bungay.txt"], "H G Wells"),
        dict.fromkeys(
            ["Arthur_Conan_Doyle_Micah.txt", "Arthur_Conan_Doyle_Rodney.txt"], "Arthur Conan Doyle"
        ),
        {
            "Bronte_Anne_Agnes.txt": "Bronte Anne",
            "Bronte_Anne_Tenant.txt": "Bronte Anne",
            "Bronte_Charlotte_Shirley.txt": "Bronte Charlotte",
            "Bronte_Charlotte_Villette.txt": "Bronte Charlotte",
        },
        {
            "train/Austen_Emma.txt": "Austen",
            "Test Set 2/Austen_Persuasion.txt": "Austen",
            "data/txt/Scott/Rob_Roy.txt": "Scott",
            "The_Letter.txt": "",
        },
        {"level1/ENG18440_Lee.xml": "Ann Lee", "Silas_Marner.xml": "Ann Lee", "1342_0.txt": ""},
        {"Acton Bell/a.xml": "Acton Bell", "Ellis Bell - b.xml": "Ellis Bell", "Unknown/c.xml": ""},
        dict.fromkeys(
            ["Eliot/Romola_1.txt", "Eliot/Romola_2.txt", "Eliot/Bede_1.txt", "Eliot/Bede_2.txt"],
            "Eliot",
        ),
    ],
)
def test_read_directory_takes_authors_from_paths_or_else_headers(tmp_path, expected_authors):
    corpus = load_generated_directory(tmp_path, expected_authors)
    authors = {str(novel.path.relative_to(tmp_path)): novel.author for novel in corpus.novels}
    assert authors == expected_authors
    assert not corpus.problems


def test_read_directory_takes_title_and_language_from_header(tmp_path):
    (novel,) = load_generated_directory(tmp_path, ["ENG18440_Lee.xml"]).novels
    assert (novel.id, novel.title, novel.language) == ("the-mill", "The Mill", "en")


@pytest.mark.parametrize(
    ("file_names", "message"),
    [
        (["George_Eliot_Romola.txt", "George_Gissing_Demos.txt"], "where the author's name ends"),
        (["George_Eliot_Romola.txt", "George_Eliot_Bede.txt", "George_Demos.txt"], "name ends"),
        (
            [
                f"early/{author}_{title}.txt"
                for author in ("Austen", "Scott")
                for title in ("Pears", "Tar")
            ],
            "may be an author",
        ),
    ],
)
def test_read_directory_with_ambiguous_layout_reports_problem(tmp_path, file_names, message):
    assert message in load_generated_directory(tmp_path, file_names).problems[0]


def test_read_directory_with_mixed_conventions_lists_books_and_skips_other_files(tmp_path):
    other_files = [
        ".DS_Store",
        "README.txt",
        "Jane Austen/._Emma.txt",
        "Jane Austen/cover.jpg",
        "Lang/Prigio.tokens",
        "Lang/Prigio.txt",
    ]
    expected = {
        "Jane Austen/Emma.TXT": ("Jane Austen", "Emma"),
        "JANE  AUSTEN/early/Lady_Susan.epub": ("Jane Austen", "Lady Susan"),
        "Unknown/Letter.html": ("", "Letter"),
        "mystery.xml": ("", "mystery"),
        "Lang/Prigio.entities": ("Lang", "Prigio"),
        "Henry_James_-_The_Bostonians.txt": ("Henry James", "The Bostonians"),
        "corpus/Eliot_The_Mill.txt": ("Eliot", "The Mill"),
    }
    create_empty_files(tmp_path, *other_files, *expected)
    corpus = load_corpus(str(tmp_path))
    assert [(novel.author, novel.title) for novel in corpus.novels] == list(expected.values())
    assert sorted(corpus.skipped_files) == sorted(str(tmp_path / name) for name in other_files)


def test_read_directory_of_eltec_finds_every_author(data):
    corpus = load_corpus(str(data / "eltec_eng"))
    book_counts = Counter(novel.author for novel in corpus.novels)
    assert not corpus.problems
    assert list(book_counts.values()).count(3) == 10
    assert book_counts["Benjamin Disraeli"] == 3
    assert book_counts[""] == 0
