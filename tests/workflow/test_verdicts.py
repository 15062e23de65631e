"""Verdicts through the workflow, including corpora that cannot be cross-validated."""

import pytest
from lxml import html

import novel_topology as nt
from novel_topology.frames import read_frame
from support.authors import generate_text
from support.workflow import QUICK_SETTINGS, WorkflowRunner, parse_jobs

BOOK_LENGTH = 18_000


def write_books(directory, text_by_path):
    for relative_path, text in text_by_path.items():
        path = directory / f"{relative_path}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def read_headline(runner):
    return html.parse(runner.results / "report.html").find(".//h1").text_content()


def test_single_known_book_gives_same_verdict_as_library_and_a_report(tmp_path):
    # A leading "=" would start a formula in a spreadsheet.
    books = {
        "=Austen/Known": generate_text("A", "Known", BOOK_LENGTH),
        "Unknown/=1": generate_text("A", "Questioned", BOOK_LENGTH),
    }
    write_books(tmp_path / "books", books)
    runner = WorkflowRunner(tmp_path, corpus="books", methods=["delta"])

    rules = {rule for rule, _ in parse_jobs(runner.run())}

    assert "verdicts" in rules
    assert not rules & {"cross_validate", "all_authors", "tag_mentions"}
    assert "=1: by =Austen (probability" in (runner.results / "answer.txt").read_text()
    assert read_headline(runner).startswith("=1: by =Austen")
    assert "Cross-validation was skipped" in (runner.results / "report.html").read_text()
    assert runner.read_table("attribution.tsv") == []
    for table in ("verdicts", "passages", "verdicts/candidates", "verdicts/evidence"):
        content = (runner.results / f"{table}.tsv").read_text()
        assert "=Austen" in content
        assert "\t=" not in content

    corpus = nt.read_corpus(tmp_path / "books")
    known = corpus[corpus["author"] != ""]
    unknown = corpus[corpus["author"] == ""]
    expected = nt.give_verdicts(known["book"], known["author"], unknown["book"])
    for name in ("verdicts", "passages"):
        stored = read_frame(runner.results / f"{name}.tsv")
        assert stored.to_dict("records") == getattr(expected, name).to_dict("records")
    assert parse_jobs(runner.run()) == []


@pytest.mark.slow
def test_volumes_of_one_work_skip_cross_validation_and_count_once(tmp_path):
    books = {"Unknown/Mystery": generate_text("B", "Mystery", BOOK_LENGTH)}
    for author, title in ("A", "Harbour"), ("B", "Orchard"):
        lines = generate_text(author, title, 3 * BOOK_LENGTH).splitlines()
        for index in range(3):
            volume_lines = lines[index * len(lines) // 3 : (index + 1) * len(lines) // 3]
            books[f"Author {author}/{title} Volume {index + 1}"] = "\n".join(volume_lines)
    write_books(tmp_path / "books", books)
    runner = WorkflowRunner(tmp_path, corpus="books", methods=["delta"], **QUICK_SETTINGS)

    runner.run()

    assert "Cross-validation was skipped" in (runner.results / "report.html").read_text()
    assert read_headline(runner).startswith("Mystery: by Author B")
    assert [row["works"] for row in runner.read_table("verdicts/candidates.tsv")] == ["1", "1"]


@pytest.mark.slow
def test_author_with_too_few_works_for_cross_validation_is_a_candidate(tmp_path):
    write_books(tmp_path, {name: generate_text("A", name, BOOK_LENGTH) for name in ("a1", "a2")})
    rows = ["author,title,ebook,path", "Single,Known,,a1.txt", ",Mystery,,a2.txt"]
    rows += [f"Scott,{ebook},{ebook}," for ebook in (82, 471, 1460)]
    rows += [f"Twain,{ebook},{ebook}," for ebook in (74, 76, 119)]
    (tmp_path / "corpus.csv").write_text("\n".join(rows))
    runner = WorkflowRunner(tmp_path, corpus="corpus.csv", methods=["delta"], **QUICK_SETTINGS)

    runner.run()

    assert read_headline(runner).startswith("Mystery: by Single")
    assert {row["author"] for row in runner.read_table("attribution.tsv")} == {"Scott", "Twain"}


@pytest.mark.slow
def test_french_book_is_verified_against_english_volumes_with_default_methods(tmp_path, data):
    rows = ["author,title,ebook,work"]
    rows += [f"Zola,{ebook},{ebook},Zola" for ebook in (5744, 8600, 10720)]
    rows += [f"Twain,{ebook},{ebook},Twain" for ebook in (74, 76, 119)]
    rows.append(",Nana,5250,")
    (tmp_path / "corpus.csv").write_text("\n".join(rows))
    runner = WorkflowRunner(tmp_path, corpus="corpus.csv", mirror=str(data), **QUICK_SETTINGS)

    runner.run()

    assert "Cross-validation was skipped" in (runner.results / "report.html").read_text()
    (row,) = runner.read_table("verdicts.tsv")
    assert (row["verdict"], row["author"], row["basis"]) == ("attributed", "Zola", "cadence")
