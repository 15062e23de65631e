"""The workflow replaces and deletes only the files that it wrote."""

import json
import shutil

import pytest

from support.deployment import ModuleRunner
from support.mentions import write_corpus
from support.workflow import QUICK_SETTINGS, ROOT, WorkflowRunner, parse_jobs

TARGET = "results/comparison.tsv"
USER_TEXT = "A user's file."
UNRELATED_FILES = ["model/weights.bin", "figures/plot.svg", "rhythm/notes.txt", "logs/other.log"]


def make_runner(directory, methods=("counts", "rhythm"), runner_class=WorkflowRunner):
    return runner_class(directory, corpus="books", methods=list(methods), **QUICK_SETTINGS)


def write_user_files(runner, *names):
    for name in names:
        (runner.results / name).parent.mkdir(parents=True, exist_ok=True)
        (runner.results / name).write_text(USER_TEXT)


def assert_user_files_intact(runner, *names):
    assert [name for name in names if (runner.results / name).read_text() != USER_TEXT] == []


def extend_workflow(directory, code, **settings):
    """Return a runner whose Snakefile is the workflow's, followed by `code`."""
    (directory / "Snakefile").write_text(f"include: {str(ROOT / 'Snakefile')!r}\n{code}\n")
    return WorkflowRunner(directory, root=directory, **settings)


def evaluate_in_workflow(directory, expression, extra_code="", **settings):
    """Return the value of `expression` at the end of the Snakefile."""
    code = f"{extra_code}\nimport json\nPath('value.json').write_text(json.dumps({expression}))"
    extend_workflow(directory, code, **settings).run("--list-rules")
    return json.loads((directory / "value.json").read_text())


@pytest.fixture(scope="module")
def finished_directory(tmp_path_factory):
    runner = make_runner(tmp_path_factory.mktemp("finished"))
    write_corpus(runner.directory / "books", [3, 3])
    write_user_files(runner, *UNRELATED_FILES)
    runner.run()
    return runner.directory


@pytest.fixture
def runner(finished_directory, tmp_path):
    shutil.copytree(finished_directory, tmp_path, dirs_exist_ok=True)
    return make_runner(tmp_path)


def test_first_run_over_another_projects_files_fails_before_any_job(tmp_path):
    write_corpus(tmp_path / "books", [3, 3])
    runner = make_runner(tmp_path, ["counts"])
    conflicts = ["comparison.tsv", "report.html", "logs/report.log"]
    write_user_files(runner, *conflicts, "logs/download/data.log")
    output = runner.run(expect_failure=True)
    assert all(f"- results/{name}" in output for name in conflicts)
    assert_user_files_intact(runner, *conflicts)
    assert not parse_jobs(output)


def test_dropping_method_removes_only_its_unmodified_outputs(runner):
    write_user_files(runner, "rhythm/table.tsv")
    counts_files = set(runner.results.glob("counts/**/*"))
    assert list(runner.results.glob("figures/rhythm*"))
    runner.settings["methods"] = ["counts"]
    runner.run()
    assert {path.name for path in runner.results.glob("rhythm/*")} == {"notes.txt", "table.tsv"}
    assert not list(runner.results.glob("figures/rhythm*"))
    assert set(runner.results.glob("counts/**/*")) == counts_files
    assert_user_files_intact(runner, *UNRELATED_FILES, "rhythm/table.tsv")


def test_run_over_edited_output_fails_and_keeps_it(runner):
    write_user_files(runner, "figures/comparison.svg")
    runner.settings["cv"] = QUICK_SETTINGS["cv"] | {"seed": 1}
    assert "- results/figures/comparison.svg" in runner.run(expect_failure=True)
    assert_user_files_intact(runner, "figures/comparison.svg")


def test_run_in_directory_without_manifest_adopts_only_logged_outputs(runner):
    manifest_directory = runner.results / ".made"
    original_entries = {path for path in manifest_directory.rglob("*") if path.is_file()}
    shutil.rmtree(manifest_directory)
    shutil.rmtree(runner.directory / ".snakemake")
    write_user_files(runner, "grid.tsv")
    runner.settings["methods"] = ["counts"]

    assert "- results/grid.tsv" in runner.run("grid", expect_failure=True)
    assert {path for path in manifest_directory.rglob("*") if path.is_file()} == original_entries
    runner.run(TARGET)
    assert not (runner.results / "rhythm/accuracy.tsv").exists()
    assert_user_files_intact(runner, *UNRELATED_FILES, "grid.tsv")


def test_corpus_of_the_workflows_mention_tables_is_rejected(runner):
    tables = {path: path.read_bytes() for path in runner.results.glob("mentions/*.tsv")}
    rows = [f"{path.stem.split('-')[1]},,results/mentions/{path.name}" for path in tables]
    (runner.directory / "t.csv").write_text("\n".join(["author,title,path", *rows]))
    runner.settings["corpus"] = "t.csv"
    output = runner.run(expect_failure=True)
    assert "cannot also read them:\n- results/mentions/book-0-0.tsv" in output
    assert {path: path.read_bytes() for path in tables} == tables


def test_source_under_module_prefix_is_rejected(tmp_path):
    runner = make_runner(tmp_path, ["counts"], ModuleRunner)
    runner.settings["corpus"] = f"{runner.prefix}/results/mentions"
    write_corpus(tmp_path / runner.settings["corpus"], [3, 3])
    output = runner.run("topology_all", "--dry-run", expect_failure=True)
    assert "cannot also read them" in output
    assert f"- {runner.prefix}/results/mentions/" in output


def test_check_sources_follows_symlinks_and_ignores_current_settings(tmp_path):
    for name in ("results/texts", "results/my books", "scratch"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "results/mentions").symlink_to(tmp_path / "scratch")
    (tmp_path / "link.txt").symlink_to(tmp_path / "results/texts/a.txt")
    rejected = [
        "link.txt",
        "scratch/a.tsv",
        "results/novels.tsv",
        "results/model",
        "results/grid.tsv",
        "results/rhythm/table.tsv",
        "results/rhythm/signatures.tsv",
        "results/trials/0123abc/table.tsv",
        "results/figures/rhythm_pairs.tsv",
        "results/landmarks/rhythm/novel_distances.tsv",
        "results/networks/removed-book.gexf",
        "results/added/any-book.csv",
    ]
    accepted = [
        "a.tsv",
        "results/corpus.tsv",
        "results/my books/a.txt",
        "results/my books/table.tsv",
        "results/model/finetuned.pt",
        "results/figures/plot.tsv",
    ]
    extra_code = """
rule added:
    output: "results/added/{novel}.csv"

from novel_topology.errors import InputError

def is_rejected(source):
    try:
        output_patterns.check_sources([Path(source)], Path("results"))
    except InputError:
        return True
"""
    expression = f"list(filter(is_rejected, {rejected + accepted}))"
    assert evaluate_in_workflow(tmp_path, expression, extra_code, methods=["delta"]) == rejected


def test_list_stale_globs_without_scores_keeps_distances_and_signatures(tmp_path):
    write_corpus(tmp_path / "books", [3])
    expression = "output_patterns.list_stale_globs(plan.scored_methods)"
    globs = set(evaluate_in_workflow(tmp_path, expression, corpus="books", methods=["rhythm"]))
    assert globs >= {
        "rhythm/accuracy.tsv",
        "rhythm/pairs/*.npy",
        "figures/rhythm_pairs.svg",
        "figures/comparison.png",
        "counts/novel_distances.tsv",
    }
    assert not globs & {
        "rhythm/novel_distances.tsv",
        "rhythm/signatures.tsv",
        "figures/rhythm_map.svg",
    }


def test_is_output_under_other_settings_matches_every_output_of_every_target(tmp_path):
    runner = WorkflowRunner(tmp_path, precomputed=False, grid={"characters.top": [40]})
    targets = ["all", "replication", "ablation", "grid", "robustness", "pack_precomputed"]
    paths = set()
    for line in runner.run(*targets, "--dry-run").splitlines():
        if line.startswith(("    output:", "    log:")):
            paths.update(path.removeprefix("results/") for path in line.split(": ")[1].split(", "))
    assert len(paths) > 3000

    (tmp_path / "paths.txt").write_text("\n".join(paths))
    write_corpus(tmp_path / "books", [1])
    expression = "[p for p in open('paths.txt').read().split() if not output_patterns.is_output(p)]"
    assert evaluate_in_workflow(tmp_path, expression, corpus="books", methods=["paper"]) == []
