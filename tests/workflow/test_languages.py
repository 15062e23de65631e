"""Corpora in other languages than English, and in several languages."""

import shutil

import pytest

from support.workflow import QUICK_SETTINGS, STORIES, WorkflowRunner

pytestmark = pytest.mark.slow


def test_corpus_without_tagger_is_scored_by_methods_that_need_no_cast(tmp_path, data):
    runner = WorkflowRunner(tmp_path, corpus=str(data / "polish"), **QUICK_SETTINGS)
    runner.run()
    assert [row["method"] for row in runner.read_table("comparison.tsv")] == ["delta", "cadence"]
    report = (runner.results / "report.html").read_text()
    assert "“paper”, “r2018”, “rhythm”, “counts” and “hybrid” could not be used" in report
    assert "wikineural" in report


def test_unknown_book_is_scored_only_by_methods_that_support_its_language(tmp_path, data):
    shutil.copy(data / "gutenberg/7461.txt", tmp_path / "French.txt")
    shutil.copy(data / "polish/dygasinski_wilk_1883.txt", tmp_path / "Polish.txt")
    runner = WorkflowRunner(
        tmp_path,
        corpus=str(STORIES),
        unknown=["French.txt", "Polish.txt"],
        methods=["rhythm", "delta", "cadence"],
        **QUICK_SETTINGS,
    )
    runner.run()
    scored = {(row["novel"], row["method"]) for row in runner.read_table("attribution.tsv")}
    assert scored == {("french", "rhythm"), ("french", "cadence"), ("polish", "cadence")}
    novels_with_cast = {row["novel"] for row in runner.read_table("casts.tsv")}
    assert "french" in novels_with_cast
    assert "polish" not in novels_with_cast
    assert len(runner.read_table("delta/novel_distances.tsv")) == 6
    report = (runner.results / "report.html").read_text()
    assert "Not scored by delta:" in report
    assert "(pl) that the English NER model cannot read" in report


def test_bilingual_corpus_is_scored_across_languages(tmp_path, data):
    rows = [f"Dickens,,{ebook}" for ebook in (19337, 16021, 653, 678)]
    rows += [f"Zola,,{ebook}" for ebook in (6626, 7461, 5744, 8561)]
    (tmp_path / "corpus.csv").write_text("\n".join(["author,title,ebook", *rows]))
    runner = WorkflowRunner(
        tmp_path,
        corpus="corpus.csv",
        mirror=str(data),
        methods=["delta", "cadence"],
        **QUICK_SETTINGS,
    )
    runner.run()
    (row,) = runner.read_table("languages.tsv")
    # Dickens has one French book, so its English original has no training book by him.
    assert (row["method"], row["right"], row["novels"]) == ("cadence", "7", "7")
    report = (runner.results / "report.html").read_text()
    assert "names the right author for 7 of 7 books" in report
    assert "several languages, so “delta” could not be used" in report
