"""The examples of a new feature set and a new language in docs/architecture.md run as written."""

import re

import numpy as np

from novel_topology.text.mark_files import read_marks
from novel_topology.text.marks import Mark
from support.workflow import QUICK_SETTINGS, ROOT, STORIES, WorkflowRunner, copy_workflow


def append_entry(path, table_name, entry):
    source, count = re.subn(
        rf"(?ms)(^{table_name} = \{{.*?)^\}}", rf"\1{entry}}}", path.read_text()
    )
    assert count == 1
    path.write_text(source)


def read_examples(heading):
    section = (ROOT / "docs/architecture.md").read_text().partition(f"## {heading}\n")[2]
    return re.findall(r"(?ms)^```python\n(.*?)^```", section.partition("\n## ")[0])


def test_documented_language_changes_the_reading_of_its_books(tmp_path):
    module, registration = read_examples("Add a language")
    root = copy_workflow(tmp_path / "workflow")
    sentence = "Då kom frk. Berg in i rummet och satte sig vid det stora fönstret."
    (tmp_path / "bok.txt").write_text("\n\n".join([f"{sentence} {sentence}"] * 50))
    (tmp_path / "books.csv").write_text("title,path,language\nBok,bok.txt,sv\n")
    runner = WorkflowRunner(tmp_path, root, corpus="books.csv")

    def count_sentences():
        runner.run("results/marks/bok.npy")
        return np.count_nonzero(read_marks(runner.results / "marks/bok.npy") & Mark.SENTENCE)

    assert count_sentences() == 200
    languages = root / "workflow_scripts/novel_topology/lang"
    (languages / "sv.py").write_text(module)
    append_entry(languages / "registry.py", "LANGUAGE_MODULES", registration)
    assert count_sentences() == 100


def test_documented_feature_set_runs_to_the_report(tmp_path):
    module, feature_set, method = read_examples("Add a feature set")
    root = copy_workflow(tmp_path / "workflow")
    library = root / "workflow_scripts/novel_topology"
    (library / "signatures/word_lengths.py").write_text(module)
    append_entry(library / "signatures/registry.py", "FEATURE_SETS", feature_set)
    append_entry(library / "methods.py", "METHODS", method)

    runner = WorkflowRunner(
        tmp_path / "study", root, corpus=str(STORIES), methods=["word_lengths"], **QUICK_SETTINGS
    )
    output = runner.run()

    assert "tag_mentions" not in output
    (scores,) = runner.read_table("comparison.tsv")
    assert (scores["method"], scores["novels"]) == ("word_lengths", "6")
    signatures = runner.read_table("word_lengths/signatures.tsv")
    assert len(signatures) == 6
    assert 0.1 < float(signatures[0]["length_3"]) < 0.4
    assert "Word lengths" in (runner.results / "report.html").read_text()
