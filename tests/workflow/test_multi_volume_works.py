"""Run a study in which every work has two volumes."""

import csv
import gzip

from support.book_files import write_two_volume_corpus
from support.workflow import QUICK_SETTINGS, WorkflowRunner


def test_study_without_tagging_detects_works_and_holds_them_out_together(tmp_path):
    books = write_two_volume_corpus(tmp_path / "books")
    # Outside its author's directory, this volume is a book to attribute.
    (books / "Parlour/cdz.txt").rename(books / "cdz.txt")
    runner = WorkflowRunner(tmp_path, corpus="books", methods=["delta"], **QUICK_SETTINGS)
    runner.run()

    works = {row["novel"]: row["work"] for row in runner.read_table("novels.tsv")}
    assert len(works) == 12
    assert all(work == f"ab{novel_id[-1]}" for novel_id, work in works.items())
    (comparison,) = runner.read_table("comparison.tsv")
    assert (comparison["novels"], comparison["works"]) == ("11", "6")

    with gzip.open(runner.results / "delta/predictions.tsv.gz", "rt") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    work_folds = {(row["iteration"], row["fold"], works[row["novel"]]) for row in rows}
    assert len(work_folds) == QUICK_SETTINGS["cv"]["iterations"] * 6
    assert "abz" not in runner.read_table("attribution.tsv")[0]["nearest_novels"]
    assert "Books that are one work" in (runner.results / "report.html").read_text()
