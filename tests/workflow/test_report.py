"""The report of a real run: the rules pass the right tables to the page."""

import shutil
import zipfile

import networkx as nx
import numpy as np
import pytest
from lxml import html

from novel_topology.formatting import format_percent
from novel_topology.io.tables import read_rows
from support.mentions import write_corpus
from support.workflow import QUICK_SETTINGS, ROOT, STORIES, WorkflowRunner, parse_jobs

NOVEL_COUNT = 8


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    directory = tmp_path_factory.mktemp("report")
    corpus = directory / "books"
    write_corpus(corpus, [NOVEL_COUNT // 2] * 2)
    runner = WorkflowRunner(
        directory, corpus=str(corpus), methods=["paper", "rhythm", "delta"], **QUICK_SETTINGS
    )
    runner.run()
    return runner


@pytest.fixture(scope="module")
def novels(runner):
    rows = runner.read_table("novels.tsv")
    assert len(rows) == NOVEL_COUNT
    return rows


def read_page_text(runner, xpath):
    page = html.fromstring((runner.results / "report.html").read_bytes())
    text = " ".join(element.text_content() for element in page.xpath(xpath))
    return " ".join(text.split())


def test_page_shows_scores_of_comparison_table(runner):
    rows = runner.read_table("comparison.tsv")
    assert [row["method"] for row in rows] == ["paper", "rhythm"]
    for row in rows:
        mean, low, high = (
            format_percent(float(row[column]))
            for column in ("pairwise", "pairwise_low", "pairwise_high")
        )
        cells = read_page_text(runner, f"//*[@id='scores']//tr[th/a='{row['method']}']")
        assert f"{mean}% {low} to {high}" in cells


def test_page_shows_caveats_and_provenance_without_absolute_paths(runner, novels):
    caveats = read_page_text(runner, "//*[@id='caveats']")
    assert "8 cross-validation folds" in caveats
    assert "delta was not run" in caveats
    assert "8 supplied with the corpus" in read_page_text(runner, "//*[@id='provenance']")
    checksums = read_page_text(runner, "//*[@id='checksums']")
    for novel in novels:
        assert len(novel["sha256"]) == 64
        assert novel["sha256"] in checksums
    body = read_page_text(runner, "//body")
    assert str(ROOT) not in body
    assert str(runner.directory) not in body


def test_displayed_bars_equal_diagrams_of_method(runner, novels):
    bars = runner.read_table("portraits/bars.tsv")
    assert {bar["novel"] for bar in bars} == {novel["novel"] for novel in novels}
    for novel in novels:
        (path,) = runner.results.glob(f"diagrams/*/{novel['novel']}.tsv")
        expected = [row[1:] for row in read_rows(path) if row[0] == "zero"]
        displayed = [
            [bar["dimension"], bar["birth"], bar["death"]]
            for bar in bars
            if bar["novel"] == novel["novel"]
        ]
        assert sorted(displayed) == sorted(expected)


def test_signature_and_measure_tables_follow_order_of_novels(runner, novels):
    novel_ids = [novel["novel"] for novel in novels]
    (signature_path,) = runner.results.glob("signatures/study/*.npy")
    first_features = {
        row["novel"]: float(row["repeat_1"]) for row in runner.read_table("rhythm/signatures.tsv")
    }
    expected = np.load(signature_path)[:, 0]
    assert [first_features[novel] for novel in novel_ids] == pytest.approx(expected, abs=1e-6)
    measures = runner.read_table("measures.tsv")
    assert [row["novel"] for row in measures] == novel_ids
    assert all(row["repeats"] and not row["sentence"] for row in measures)
    assert "With 4 works against 4 others" in read_page_text(runner, "//*[@id='profiles']")


def test_network_file_of_each_novel_has_its_cast(runner, novels):
    characters = runner.read_table("casts.tsv")
    for novel in novels:
        graph = nx.read_gexf(runner.results / f"networks/{novel['novel']}.gexf")
        assert graph.edges
        cast = [row for row in characters if row["novel"] == novel["novel"]][:10]
        expected = {character["name"]: int(character["mentions"]) for character in cast}
        assert dict(graph.nodes(data="mentions")) == expected


def test_snakemake_report_archive_has_main_results(runner):
    runner.run("--report", "all.zip")
    with zipfile.ZipFile(runner.directory / "all.zip") as archive:
        file_names = [name.rpartition("/")[2] for name in archive.namelist()]
    figure_names = {path.name for path in runner.results.glob("figures/*.svg")}
    assert "rhythm_map.svg" in figure_names
    assert figure_names | {"comparison.tsv", "attribution.tsv"} <= set(file_names)
    assert file_names.count("accuracy.tsv") == file_names.count("report.html") == 2


def test_run_with_only_delta_skips_tagging_and_shows_removed_text(tmp_path):
    shutil.copytree(STORIES, tmp_path / "books")
    book_path = min(tmp_path.glob("books/*/*.txt"))
    header = "A <b>notice</b>\n\n*** START OF THE PROJECT GUTENBERG EBOOK A STORY ***\n\n"
    book_path.write_text(header + book_path.read_text(encoding="utf-8"), encoding="utf-8")
    runner = WorkflowRunner(tmp_path, corpus="books", methods=["delta"], **QUICK_SETTINGS)
    rules = {rule for rule, _ in parse_jobs(runner.run())}
    assert "report" in rules
    assert rules.isdisjoint({"fetch_model", "tag_mentions"})
    assert "A <b>notice</b>" in read_page_text(runner, "//*[@class='cuts']")
    assert not read_page_text(runner, "//*[@class='cast' or @id='diagrams']")
    measures = runner.read_table("measures.tsv")
    assert measures
    assert all(row["sentence"] and not row["repeats"] for row in measures)
    assert "books/README.md" in read_page_text(runner, "//*[@id='left-out']")
