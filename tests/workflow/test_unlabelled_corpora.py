"""Corpora that cannot be cross-validated still get a report."""

import shutil

import numpy as np
import pytest
from lxml import html
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

import novel_topology as nt
from novel_topology.characters.mentions import write_mentions
from novel_topology.corpus.loading import load_corpus
from novel_topology.corpus.reference_novels import load_reference_novels
from novel_topology.frames import read_matrix
from support.mentions import generate_mentions, write_corpus
from support.workflow import QUICK_SETTINGS, STORIES, WorkflowRunner

STORY = min(STORIES.glob("*/*.txt"))


def list_authors_and_titles(corpus):
    return [(novel.author, novel.title) for novel in load_corpus(str(corpus)).novels]


def test_a_corpus_may_be_one_book_or_a_table_without_authors(tmp_path):
    shutil.copy(STORY, tmp_path / "A_Tale.txt")
    write_mentions(tmp_path / "names.tsv", generate_mentions(0, 0))
    (tmp_path / "paths.csv").write_text("path\nA_Tale.txt\n")
    (tmp_path / "table.txt").write_text("author\ttitle\tpath\nAnn\tTale\tA_Tale.txt\n")
    assert (
        list_authors_and_titles(tmp_path / "A_Tale.txt")
        == list_authors_and_titles(tmp_path / "paths.csv")
        == [("", "A Tale")]
    )
    assert list_authors_and_titles(tmp_path / "names.tsv") == [("", "names")]
    assert list_authors_and_titles(tmp_path / "table.txt") == [("Ann", "Tale")]


def test_a_misspelt_column_does_not_lose_the_authors(tmp_path):
    (tmp_path / "t.csv").write_text("Authors,title,path\nAnn,Tale,a.txt\n")
    with pytest.raises(nt.InputError, match=r"t\.csv: has no column author.*'authors'"):
        load_corpus(str(tmp_path / "t.csv"))


def test_the_first_word_of_a_title_is_no_author(tmp_path):
    texts = {"Bleak_House": "at BLEAK HOUSE", "Sense_and_Sensibility": "", "Austen_Emma": "Emma"}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    assert list_authors_and_titles(tmp_path) == [
        ("", "Bleak House"),
        ("Austen", "Emma"),
        ("", "Sense and Sensibility"),
    ]


def test_distances_need_no_authors():
    books = {f"b{n}": nt.Book.from_mentions(generate_mentions(n, 0), 50_000) for n in range(5)}
    method = nt.make_method("rhythm")
    rows = method[:2].transform(list(books.values()))
    scores = StandardScaler().fit_transform(rows)
    assert np.allclose(nt.book_distances(method, books), cdist(scores, scores))


def test_reference_novels_exclude_the_corpus_books():
    manifest, books = load_reference_novels({}, nt.Ner())
    reduced, _ = load_reference_novels({"mine": books["emma_landmark"]}, nt.Ner())
    assert set(manifest.ids) - set(reduced.ids) == {"emma_landmark"}
    assert not load_reference_novels({}, nt.Ner(entity="LOC"))[0].novels


def get_neighbor_ids(page, novel):
    entry = page.get_element_by_id(f"novel-{novel}")
    return [link[7:] for link in entry.xpath(".//*[@class='nearest']//a/@href")]


def test_report_follows_a_corpus_that_loses_its_authors_and_then_all_but_one_book(tmp_path):
    books = write_corpus(tmp_path / "books", [3, 3])
    runner = WorkflowRunner(tmp_path, corpus="books", methods=["rhythm"], **QUICK_SETTINGS)
    runner.run("results/rhythm/accuracy.tsv")
    for path in list(books.glob("*/*")):
        path.rename(books / path.name)
    runner.run()
    page = html.parse(runner.results / "report.html").getroot()
    assert page.find(".//h1").text == "A shelf of 6 books"
    table_names = {path.stem for path in runner.results.glob("rhythm/*.tsv")}
    assert table_names == {"novel_distances", "signatures"}
    assert len(list(runner.results.glob("networks/*.gexf"))) == 6
    distances = read_matrix(runner.results / "rhythm/novel_distances.tsv")
    for novel, row in distances.iterrows():
        assert get_neighbor_ids(page, novel) == list(row.drop(novel).nsmallest(3).index)
    assert len(runner.read_table("figures/rhythm_map.tsv")) == 6
    assert runner.read_table("verdicts.tsv") == runner.read_table("comparison.tsv") == []

    runner.settings["corpus"] = "books/Book 0-0.tsv"
    runner.run()
    page = html.parse(runner.results / "report.html").getroot()
    assert len(runner.read_table("figures/rhythm_map.tsv")) == 75
    assert len(neighbors := get_neighbor_ids(page, "book-0-0")) == 3
    assert all(page.get_element_by_id(f"novel-{novel}") is not None for novel in neighbors)
    assert "“Book 0-0” is" in (runner.results / "answer.txt").read_text()
