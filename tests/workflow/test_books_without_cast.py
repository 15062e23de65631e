"""Run a study with a book that has too few characters."""

import shutil

import pytest
from lxml import html

from support.workflow import QUICK_SETTINGS, STORIES, WorkflowRunner


def read_report_section(runner, element_id):
    page = html.fromstring((runner.results / "report.html").read_bytes())
    return page.get_element_by_id(element_id).text_content()


@pytest.mark.slow
def test_book_without_cast_is_scored_only_by_methods_that_need_none(tmp_path):
    books = shutil.copytree(STORIES, tmp_path / "books")
    paragraphs = (
        f"On day {day} I mended my net, and I sold {day * day} fish to Jacob." for day in range(40)
    )
    (books / "Harbour/Alone.txt").write_text("\n\n".join(paragraphs))
    first_person_book = books / "Harbour/The Night Ferry.txt"
    narration = "\n\nI saw it all, and I kept my own counsel. " * 3
    first_person_book.write_text(first_person_book.read_text() + narration)
    runner = WorkflowRunner(tmp_path, corpus="books", methods=["rhythm", "delta"], **QUICK_SETTINGS)
    runner.run()
    assert [row["novels"] for row in runner.read_table("comparison.tsv")] == ["6", "7"]
    assert "alone" not in runner.read_table("rhythm/novel_distances.tsv")[0]
    assert "of the 5 names needed" in read_report_section(runner, "no-cast")
    assert "first person" in read_report_section(runner, "novel-the-night-ferry")
    assert "first person" not in read_report_section(runner, "novel-salt-and-tar")
    assert "Captain Hargreaves (1)" in read_report_section(runner, "novel-the-night-ferry")
    assert any("Captain Hargreaves (1)" in row["forms"] for row in runner.read_table("casts.tsv"))

    # This leaves one author with only two books that have a cast.
    first_person_book.unlink()
    runner.run()
    assert [row["method"] for row in runner.read_table("comparison.tsv")] == ["delta"]
    assert "“rhythm” could not be used" in read_report_section(runner, "caveats")
    assert "too few usable books" in (runner.results / "figures/rhythm_pairs.svg").read_text()
