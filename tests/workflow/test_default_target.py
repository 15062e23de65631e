"""Complete runs of the default target."""

import gzip
import shutil

import numpy as np
import pytest

from novel_topology.characters.mentions import read_mentions, write_mentions
from novel_topology.io.tables import read_rows
from novel_topology.methods import METHODS
from novel_topology.signatures.reference import read_reference
from novel_topology.text.tokenization import tokenize
from support.mentions import generate_mentions, write_corpus
from support.workflow import QUICK_SETTINGS, STORIES, WorkflowRunner, parse_jobs


def test_default_tagger_runs_from_text_to_every_table(tmp_path):
    runner = WorkflowRunner(tmp_path, corpus=str(STORIES), **QUICK_SETTINGS)
    runner.run()
    mentions = read_mentions(runner.results / "mentions/the-night-ferry.tsv")
    expected_names = {"Hargreaves", "Duncan", "Peters", "Oliver", "Murdoch", "Fielding"}
    assert {name for _, name, *_ in mentions} == expected_names
    words = tokenize((runner.results / "texts/the-night-ferry.txt").read_text())
    assert [position for position, *_ in mentions] == [
        n for n, w in enumerate(words) if w in expected_names
    ]
    assert [row["method"] for row in runner.read_table("comparison.tsv")] == list(METHODS)
    for method in METHODS:
        header, *rows = read_rows(runner.results / method / "novel_distances.tsv")
        matrix = np.array([row[1:] for row in rows], dtype=float)
        assert header[1:] == [row[0] for row in rows]
        assert np.array_equal(matrix, matrix.T)
        assert np.array_equal(matrix == 0, np.eye(6))
    (pair,) = runner.read_table("rhythm/accuracy.tsv")
    assert (pair["author_a"], pair["author_b"], pair["accuracy"]) == ("Harbour", "Parlour", "100.0")

    runner.run("robustness", "pack_reference")
    assert runner.read_table("robustness/shortest.tsv")[-1]["chance"] == "50.0"
    reference = read_reference(runner.results / "reference.npz")
    assert sorted(reference.authors) == ["Harbour"] * 3 + ["Parlour"] * 3
    lengths = runner.read_table("robustness/length.tsv")
    assert {(row["method"], row["change"]) for row in lengths} == {
        (method, change) for method in METHODS for change in ("first half", "thinned")
    }
    # Thinning leaves one story no character, so cadence compares the marks alone, which it keeps.
    zero_shifts = [
        (row["method"], row["change"]) for row in lengths if not float(row["median_shift"])
    ]
    assert zero_shifts in ([], [("cadence", "thinned")])


@pytest.fixture(scope="module")
def irregular_run(tmp_path_factory):
    """Two authors who can be scored, two who cannot, and a book by the second without an author."""
    directory = tmp_path_factory.mktemp("untidy")
    books = write_corpus(directory / "books", [4, 5, 2, 3])
    write_mentions(books / "Author 3/Book 3-0.tsv", generate_mentions(3, 0, name_count=3))
    write_mentions(books / "Author 0/Book 0-0.tsv", generate_mentions(0, 0, name_count=7))
    write_mentions(directory / "=Mystery, {1}.tsv", generate_mentions(1, 99))
    (books / "cover.jpg").touch()
    settings = {
        "corpus": "books",
        "methods": ["paper", "rhythm", "delta"],
        "diagrams": {"block": 6},
    }
    runner = WorkflowRunner(directory, unknown=["=Mystery, {1}.tsv"], **settings, **QUICK_SETTINGS)
    runner.output = runner.run()
    return runner


def test_unusable_books_are_excluded_with_a_reason(irregular_run):
    reasons = {
        row["novel"]: row["left_out"]
        for row in irregular_run.read_table("novels.tsv")
        if row["left_out"]
    }
    assert reasons.keys() == {"book-2-0", "book-2-1", "book-3-0", "book-3-1", "book-3-2"}
    assert "3 of the 5 names" in reasons["book-3-0"]
    assert "2 of the 3 usable works" in reasons["book-3-1"]
    for message in ("Left out books/Author 3/Book 3-0.tsv", "cover.jpg", "delta was not run"):
        assert message in irregular_run.output
    (pair,) = irregular_run.read_table("paper/accuracy.tsv")
    assert (pair["novels_a"], pair["novels_b"], pair["folds"]) == ("4", "5", "8")


def test_accuracy_follows_from_the_predictions_on_shared_folds(irregular_run):
    folds_by_method = []
    for method in ("paper", "rhythm"):
        text = gzip.decompress((irregular_run.results / method / "predictions.tsv.gz").read_bytes())
        _, *rows = (line.split("\t") for line in text.decode().splitlines())
        accuracy = float(irregular_run.read_table(f"{method}/accuracy.tsv")[0]["accuracy"])
        assert accuracy == pytest.approx(100 * np.mean([row[5] == row[6] for row in rows]))
        folds_by_method.append([row[:6] for row in rows])
    assert folds_by_method[0] == folds_by_method[1]
    assert len(folds_by_method[0]) == 5 * 8


def test_unknown_book_is_ranked_by_each_method(irregular_run):
    first, second = (
        row for row in irregular_run.read_table("attribution.tsv") if row["method"] == "rhythm"
    )
    assert (first["title"], first["rank"], first["author"]) == ("=Mystery, {1}", "1", "Author 1")
    assert second["author"] == "Author 0"
    assert first["nearest_novels"].count("(Author 1)") == 3
    assert first["method_accuracy"] == irregular_run.read_table("comparison.tsv")[1]["balanced"]
    assert "always one of the candidates" in first["note"]
    assert "\t=" not in (irregular_run.results / "attribution.tsv").read_text()


def test_scores_are_independent_of_unknown_books_cores_and_block_size(irregular_run, tmp_path):
    shutil.copytree(irregular_run.directory / "books", tmp_path / "books")
    runner = WorkflowRunner(tmp_path, **irregular_run.settings | {"unknown": [], "diagrams": {}})
    runner.run("--cores=1", "results/comparison.tsv")
    for name in ("comparison.tsv", "paper/predictions.tsv.gz", "rhythm/predictions.tsv.gz"):
        assert (runner.results / name).read_bytes() == (irregular_run.results / name).read_bytes()


def test_all_invalid_books_are_listed_before_any_ner(tmp_path):
    books = shutil.copytree(STORIES, tmp_path / "books")
    story = (books / "Harbour/Salt and Tar.txt").read_text()
    (books / "again.txt").write_text(story.replace("\n\n", "\r\n\r\n").replace("'", "’"))
    (books / "empty.txt").touch()
    (books / "scan.pdf").write_bytes(b"%PDF-1.7\n")
    (books / "binary.txt").write_bytes(bytes(range(256)) * 50)
    invalid = ["again.txt", "empty.txt", "scan.pdf", "binary.txt", "absent.txt"]
    valid = [str(path.relative_to(books)) for path in books.glob("*/*.txt")]
    rows = [f"{path[:7]},,{path}" for path in valid] + [f"Harbour,,{path}" for path in invalid]
    (books / "table.csv").write_text("\n".join(["author,title,path", *rows, "Harbour,Lost,"]))
    output = WorkflowRunner(tmp_path, corpus="books/table.csv").run(expect_failure=True)
    problems = output.partition("The corpus cannot be used as it is:")[2].partition("\n\n")[0]
    assert problems.count("\n- ") == 6
    assert all(name in problems for name in [*invalid, "Salt and Tar.txt", "line 13"])
    assert "tag_mentions" not in dict(parse_jobs(output))


def test_corrections_change_the_cast_and_must_match(tmp_path):
    runner = WorkflowRunner(
        tmp_path, corpus=str(write_corpus(tmp_path / "books", [3, 3])), corrections="c.csv"
    )
    (tmp_path / "c.csv").write_text(
        "novel;name;merge_into\nBook 0-0;name01;Name00\nbook-0-0;Name02;\n"
    )
    runner.run("results/casts.tsv")
    cast = {
        r["name"]: int(r["mentions"])
        for r in runner.read_table("casts.tsv")
        if r["novel"] == "book-0-0"
    }
    names = [name for _, name, *_ in generate_mentions(0, 0)]
    assert cast["Name00"] == names.count("Name00") + names.count("Name01")
    assert not {"Name01", "Name02"} & cast.keys()
    (tmp_path / "c.csv").write_text("novel;name;merge_into\nBook 0-0;Lizzy;Name00\n")
    assert "c.csv: 'lizzy' is no name in book-0-0" in runner.run(expect_failure=True)
