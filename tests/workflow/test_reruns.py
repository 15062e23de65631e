"""The exact jobs that each change reruns. docs/settings.md has the same table.

Each change is planned alone against a finished run. Then they are carried out together, and must
give what a fresh run gives.
"""

import os
import shutil
from collections import Counter
from contextlib import contextmanager

import pytest

from novel_topology.ner.model import DEFAULT_MODEL, PINNED_REVISIONS
from novel_topology.settings import flatten_settings
from orchestration.planning.settings import WorkflowSettings
from support.mentions import write_corpus
from support.taggers import save_tiny_tagger
from support.workflow import (
    QUICK_SETTINGS,
    ROOT,
    STORIES,
    WorkflowRunner,
    copy_workflow,
    parse_jobs,
)


def count_jobs(count, *rules):
    return Counter(dict.fromkeys(rules, count))


PAGE = count_jobs(1, "report", "all")
FIGURES = count_jobs(1, "draw_figures") + PAGE
ACROSS_LANGUAGES = count_jobs(1, "across_languages")
COMPARISON = count_jobs(1, "compare_methods", "attribute") + FIGURES
CAST_SUMMARIES = count_jobs(1, "portray_casts", "write_networks")
MATRIX = count_jobs(1, "matrix_block", "matrix") + ACROSS_LANGUAGES
PROFILES = count_jobs(1, "profiles")
VALIDATION = count_jobs(1, "check_books")


def count_cv_jobs(methods):
    return count_jobs(methods, "cross_validate", "accuracy", "all_authors") + COMPARISON


def count_evaluation_jobs(methods):
    return count_jobs(methods, "novel_distances") + count_cv_jobs(methods)


def count_topology_jobs(novels):
    return count_jobs(novels, "character_distances", "diagrams") + MATRIX


# Six stories by two authors, under paper, delta and hybrid.
MANIFEST = count_jobs(1, "roster", "list_novels") + CAST_SUMMARIES + PROFILES
AGGREGATES = MANIFEST + ACROSS_LANGUAGES + count_jobs(1, "signatures") + count_evaluation_jobs(3)
AFTER_NER = {
    "cv.seed": (1, count_cv_jobs(3)),
    "cv.folds": (3, count_cv_jobs(3)),
    "cv.neighbors": (1, count_cv_jobs(2) + ACROSS_LANGUAGES),
    "cv.weight_power": (1, count_cv_jobs(2) + ACROSS_LANGUAGES),
    "cv.iterations": (4, count_jobs(3, "cross_validate", "accuracy") + COMPARISON),
    "cv.all_author_iterations": (3, count_jobs(3, "all_authors") + COMPARISON),
    "statistics.permutations": (39, count_jobs(3, "all_authors") + COMPARISON),
    "statistics.confidence": (
        0.9,
        count_jobs(3, "accuracy") + ACROSS_LANGUAGES + PROFILES + COMPARISON,
    ),
    "discriminant.prior": (5, count_cv_jobs(1)),
    "hybrid.words": (9, count_evaluation_jobs(1)),
    "delta.words": (40, count_evaluation_jobs(1)),
    "delta.measure": ("burrows", count_evaluation_jobs(1)),
    "diagrams.order": (2, MATRIX + count_evaluation_jobs(1)),
    "diagrams.max_dimension": (
        0,
        count_jobs(6, "diagrams") + CAST_SUMMARIES + MATRIX + count_evaluation_jobs(1),
    ),
    "characters.epsilon": (0.2, count_topology_jobs(6) + CAST_SUMMARIES + count_evaluation_jobs(1)),
    "characters.order": (1, count_topology_jobs(6) + CAST_SUMMARIES + count_evaluation_jobs(1)),
    "characters.fewest": (3, AGGREGATES),
    "characters.top": (
        6,
        count_topology_jobs(6)
        + CAST_SUMMARIES
        + count_jobs(1, "list_casts", "signatures", "profiles")
        + count_evaluation_jobs(2),
    ),
    "diagrams.block": (4, count_jobs(2, "matrix_block") + MATRIX + count_evaluation_jobs(1)),
    "methods": (
        ["paper", "delta", "hybrid", "counts"],
        count_jobs(1, "signatures") + count_evaluation_jobs(1) + ACROSS_LANGUAGES + PROFILES,
    ),
    "grid": ({"cv.seed": [1, 2]}, Counter()),
}

# One story from a mirror and five mention tables, under paper.
RETAG = (
    count_jobs(1, "tag_mentions", "list_casts")
    + count_topology_jobs(1)
    + MANIFEST
    + count_evaluation_jobs(1)
)
REREAD = count_jobs(1, "download", "clean_text") + VALIDATION + RETAG
UP_TO_NER = {
    "precomputed": (False, PAGE),
    "mirror": ("other mirror", REREAD),
    "gutenberg": ("http://127.0.0.1:9", Counter()),
    "ner.names": (40, RETAG),
    "ner.precision": ("float32", RETAG),
    "ner.mode": ("exhaustive", RETAG),
    "ner.entity": (
        "PERSON",
        count_jobs(5, "import_mentions", "character_distances", "diagrams") + VALIDATION + RETAG,
    ),
    "ner.revision": (PINNED_REVISIONS[DEFAULT_MODEL], count_jobs(1, "fetch_model") + RETAG),
}
TESTED_SEPARATELY = {"ner.model", "corpus", "unknown", "corrections", "group_by"}


def assert_plans(runner, change, expected, novels=None):
    planned = parse_jobs(runner.run("--dry-run"))
    assert Counter(rule for rule, _ in planned) == expected, change
    if novels is not None:
        planned_novels = {w.rpartition("novel=")[2] for _, w in planned if "novel=" in w}
        assert planned_novels == set(novels), change


def apply_changes(settings, changes):
    for name, value in changes.items():
        section, _, key = name.partition(".")
        settings = settings | {section: settings.get(section, {}) | {key: value} if key else value}
    return settings


@contextmanager
def override_settings(runner, **changes):
    before, runner.settings = runner.settings, apply_changes(runner.settings, changes)
    try:
        yield
    finally:
        runner.settings = before


@contextmanager
def edit_file(path, old, new):
    before, status = path.read_text(), path.stat()
    path.write_text(before.replace(old, new, 1))
    yield
    path.write_text(before)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def assert_each_change_plans(runner, changes):
    for name, (value, expected) in changes.items():
        with override_settings(runner, **{name: value}):
            assert_plans(runner, name, expected)


def apply_all_changes(runner, changes):
    runner.settings = apply_changes(
        runner.settings, {name: value for name, (value, _) in changes.items()}
    )


def assert_equals_a_fresh_run(runner):
    runner.run()
    incremental = runner.read_published_files()
    shutil.rmtree(runner.results)
    shutil.rmtree(runner.directory / ".snakemake")
    runner.run()
    assert incremental == runner.read_published_files()


@pytest.fixture(scope="module")
def stories(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("stories")
    books = shutil.copytree(STORIES, tmp_path / "study/books")
    words = {
        word.strip(',.?"') for path in books.glob("*/*.txt") for word in path.read_text().split()
    }
    lower = {word for word in words if word.islower()}
    names = {word for word in words if word.istitle() and word.lower() not in lower}
    save_tiny_tagger(tmp_path / "study/tiny.pt", sorted(names))
    settings = {"methods": ["paper", "delta", "hybrid"], "ner": {"model": "tiny.pt"}}
    root = copy_workflow(tmp_path / "workflow")
    runner = WorkflowRunner(tmp_path / "study", root, corpus="books", **settings, **QUICK_SETTINGS)
    runner.run()
    return runner


def test_every_setting_is_covered_here_and_in_the_docs():
    names = set(flatten_settings(WorkflowSettings()))
    assert names == {*AFTER_NER, *UP_TO_NER, *TESTED_SEPARATELY}
    documented = (ROOT / "docs/settings.md").read_text()
    assert [name for name in names if f"`{name}`" not in documented] == []


@pytest.mark.slow
@pytest.mark.xdist_group("stories")
def test_settings_after_ner(stories):
    assert_plans(stories, "nothing", Counter())
    assert_each_change_plans(stories, AFTER_NER)


@pytest.mark.slow
def test_settings_up_to_ner(tmp_path):
    write_corpus(tmp_path, [3, 2])
    for mirror in ("mirror", "other mirror"):
        (tmp_path / mirror / "gutenberg").mkdir(parents=True)
        shutil.copy(STORIES / "Harbour/Salt and Tar.txt", tmp_path / mirror / "gutenberg/7.txt")
    rows = [f"{path.parent.name},,{path}," for path in tmp_path.glob("Author*/*")]
    (tmp_path / "t.csv").write_text(
        "\n".join(["author,title,path,ebook", *rows, "Author 1,Salt,,7"])
    )
    runner = WorkflowRunner(
        tmp_path, corpus="t.csv", mirror="mirror", methods=["paper"], **QUICK_SETTINGS
    )
    runner.run()
    assert_each_change_plans(runner, UP_TO_NER)
    save_tiny_tagger(tmp_path / "tiny.pt", ["Barnaby", "Jacob", "Martha", "Simon", "Edwin"])
    with override_settings(runner, ner={"model": "tiny.pt"}):
        assert_plans(runner, "ner.model", count_jobs(1, "fetch_model") + RETAG, ["salt"])
    apply_all_changes(runner, UP_TO_NER)
    assert_equals_a_fresh_run(runner)


@pytest.mark.slow
def test_group_by_reruns_no_novels_own_job(tmp_path):
    paths = sorted(write_corpus(tmp_path, [1] * 6).glob("Author*/*"))
    rows = [f"{path.parent.name},,{path},g{n % 2},p{n // 3}" for n, path in enumerate(paths)]
    (tmp_path / "t.csv").write_text("\n".join(["author,title,path,genre,period", *rows]))
    runner = WorkflowRunner(
        tmp_path, corpus="t.csv", group_by="genre", methods=["counts"], **QUICK_SETTINGS
    )
    runner.run("results/comparison.tsv")
    runner.settings["group_by"] = "period"
    planned = Counter(
        rule for rule, _ in parse_jobs(runner.run("--dry-run", "results/comparison.tsv"))
    )
    assert planned == VALIDATION + count_jobs(1, "roster", "signatures") + count_cv_jobs(
        1
    ) - COMPARISON + count_jobs(1, "compare_methods")


@pytest.mark.slow
@pytest.mark.xdist_group("stories")
def test_changes_to_books_and_code(stories):
    books, library = stories.directory / "books", stories.root / "workflow_scripts/novel_topology"
    checked = VALIDATION + count_jobs(1, "word_matrix")
    listing = checked + AGGREGATES
    recount = listing + count_jobs(1, "matrix_block", "matrix", "list_casts")
    recast = count_jobs(1, "character_distances", "diagrams")
    read = recount + recast + count_jobs(1, "clean_text", "tag_mentions")

    edits = {
        "plots/maps.py": FIGURES,
        "verification/scoring.py": count_jobs(1, "verdicts") + PAGE,
        "topology/wasserstein.py": MATRIX + count_evaluation_jobs(1),
        "ner/survey.py": count_jobs(6, "tag_mentions", "character_distances", "diagrams")
        + recount
        + count_jobs(1, "verdicts")
        - checked,
    }
    for module, expected in edits.items():
        with edit_file(library / module, "\n", "\n# Edited.\n"):
            assert_plans(stories, module, expected)

    backwards = " ".join((books / "Harbour/Salt and Tar.txt").read_text().split()[::-1])
    (stories.directory / "Extra.txt").write_text(backwards)
    stories.settings["unknown"] = ["Extra.txt"]
    assert_plans(stories, "a book added", read + count_jobs(1, "admit", "verdicts"), ["extra"])
    stories.run()

    stories.settings["unknown"] = []
    extra = (stories.directory / "Extra.txt").rename(books / "Harbour/Extra.txt")
    assert_plans(
        stories, "a book moved and given an author", listing + count_jobs(1, "verdicts"), []
    )
    rows = [f"{p.parent.name},,{p.relative_to(stories.directory)}" for p in books.glob("*/*.txt")]
    table = stories.directory / "t.csv"
    table.write_text("\n".join(["author,title,path", *rows]))
    stories.settings["corpus"] = "t.csv"
    stories.run()
    assert stories.read_table("attribution.tsv") == []

    with override_settings(stories, corpus="books"):
        assert_plans(stories, "the same books as a folder", listing, [])
    table.write_text("\n".join(["author,title,path", *rows[::-1]]))
    assert_plans(stories, "rows reordered", Counter())
    with edit_file(table, "Harbour,,books/Harbour/Extra.txt", ""):
        assert_plans(stories, "a book removed", recount, [])

    (stories.directory / "c.csv").write_text("novel,name,merge_into\nextra,Martha,Jacob\n")
    with override_settings(stories, corrections="c.csv"):
        assert_plans(stories, "a correction", recount + recast - checked, ["extra"])

    extra.write_text(backwards.replace("Simon", "Oliver"))
    os.utime(extra, (0, 0))
    assert_plans(stories, "a book replaced by an older file", read, ["extra"])

    stories.settings["corrections"] = "c.csv"
    table.write_text("\n".join(["author,title,path", *(row for row in rows if "Salt" not in row)]))
    apply_all_changes(stories, AFTER_NER)
    assert_equals_a_fresh_run(stories)
