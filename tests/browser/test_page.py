"""A report whose titles and names contain markup and formulas, in Chromium."""

import pytest
from lxml import etree

from novel_topology.characters.corrections import Correction
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.frames import read_frame
from novel_topology.preprocessing.cleaning.removal_log import Cut
from support.browser import (
    download_file,
    expand_all_details,
    get_scroll_width,
    get_texts,
    open_report,
)
from support.reports import (
    RUN_DESCRIPTION,
    make_attribution_table,
    make_manifest_entries,
    make_manifest_entry,
    make_results,
    write_report,
)

SCRIPT = "<script>alert(1)</script>"
TITLES = [SCRIPT, "$x_1$", "Pride_", "=1+1", "*a* `b` {{ c }}", "紅樓夢", "_x & \"y\" 'z'", "1984"]
AUTHORS = ["=Sum(A1)", "_<b>$a_1$</b>"]
NAMES = ["<img src=x>", "=cmd", "</svg>$y^$", "NA", "null"]


@pytest.fixture(scope="module")
def report_path(tmp_path_factory):
    directory = tmp_path_factory.mktemp("markup")
    entries = [
        make_manifest_entry(f"b{index}", AUTHORS[index % 2], title)
        for index, title in enumerate(TITLES)
    ]
    entries += [
        make_manifest_entry("who", "", "Who <i>wrote</i> it", work="b2"),
        make_manifest_entry("b8", AUTHORS[0], "NA", work="b2", character_count=6),
    ]
    excluded_entry = make_manifest_entry(
        "alone", "Loner", "Alone", source="/home/me/a.txt", exclusion_reason="its author has 1 book"
    )
    results = make_results(
        directory,
        entries,
        {"paper": 70, "rhythm": 90},
        excluded_entries=[excluded_entry],
        skipped_files=["/home/me/notes.md"],
    )
    run = RUN_DESCRIPTION._replace(
        corpus="/home/me/books",
        settings={"corpus": "/home/me/books", "unknown": ["/home/me/x"], "a": [1, 2]},
        notes=["delta was not run."],
        corrections={"b2": [Correction("bob", "=cmd")]},
    )
    metadata = BookMetadata(
        "f" * 64,
        5000,
        [Cut("title page", 2, "A <b>notice</b>")],
        route="tagged",
        model=("/home/me/tagger", "", "0.15"),
    )
    attribution = make_attribution_table("who", paper=AUTHORS[0], rhythm=AUTHORS[1])
    (directory / "figures").mkdir()
    (directory / "figures/delta_map.svg").write_text("A stale file, which is not valid XML.")
    return write_report(
        directory,
        results,
        character_names=NAMES,
        run=run,
        attribution=attribution.replace("Author 00", AUTHORS[0]),
        metadata=metadata,
    )


def test_page_escapes_markup_in_titles_and_names(report_path, browser):
    with open_report(browser, report_path) as page:
        assert set(TITLES) <= set(get_texts(page, ".novel > summary cite"))
        expected_groups = [AUTHORS[1], "Loner", AUTHORS[0], "Unknown author"]
        assert get_texts(page, ".novel-group h3") == expected_groups
        assert set(NAMES) <= set(get_texts(page, "#novel-b2 .cast th"))
        assert set(NAMES) <= set(get_texts(page, "#novel-b2 .network text"))
        assert "A <b>notice</b>" in get_texts(page, "#novel-b2 .cuts td")[2]
        assert f"{SCRIPT} ({AUTHORS[0]})" in get_texts(page, "#figure-paper_map a title")
        assert get_texts(page, "#corrections td")[2].strip() == "merged into =cmd"
        assert page.locator("script").count() == 1
        assert page.locator("img").count() == 0


def test_figure_files_keep_titles_as_text_and_escape_formulas(report_path):
    directory = report_path.with_name("figures")
    for name, expected in (("paper_map", TITLES + AUTHORS), ("rhythm_confusion", AUTHORS)):
        labels = {label.text for label in etree.parse(directory / f"{name}.svg").iter("{*}text")}
        assert set(expected) <= labels
    assert {*TITLES, "NA"} <= set(read_frame(directory / "paper_map.tsv")["title"])
    for path in directory.glob("*.tsv"):
        assert not any(cell.startswith("=") for cell in path.read_text(encoding="utf-8").split())


def test_page_shows_values_of_result_tables(report_path, browser):
    def join_cells(selector):
        return " ".join(" ".join(get_texts(page, selector)).split())

    with open_report(browser, report_path) as page:
        assert join_cells("#scores tr:has(a:text-is('paper')) td").endswith(
            "70.0% 65.0 to 75.0 60.0% 55.0 to 65.0 chance is 50.0% 0.001 yes"
        )
        assert join_cells("#differences td") == "rhythm paper 20.0 17.0 to 23.0 0.2"
        assert join_cells("#attributions tr:has(th:text-is('rhythm')) td").startswith(
            f"{AUTHORS[1]} 90.0% {AUTHORS[0]} 10.0%"
        )
        assert get_texts(page, "#method-paper .mistaken cite") == ["Pride_", "$x_1$"]
        assert get_texts(page, "#novel-b2 .cast td.number") == ["200", "100", "66", "50", "40"]
        discriminant_section = page.locator(".method").filter(has_text="features equally")
        assert discriminant_section.get_attribute("id") == "method-rhythm"


def test_page_reports_exclusions_shared_works_and_reduced_folds(report_path, browser):
    with open_report(browser, report_path) as page:
        for text in ("8 cross-validation folds", "“NA” (6)", "delta was not", "count as 1 work"):
            assert text in page.inner_text("#caveats")
        assert "Alone\tLoner\tIts author has 1 book" in page.inner_text("#left-out")
        assert get_texts(page, "#works cite") == ["Pride_", "Who <i>wrote</i> it", "NA"]
        assert "set aside for this attribution" in page.text_content("#attributions")
        assert "with the work as the unit" in " ".join(get_texts(page, "#figure-comparison text"))
        assert "11 tagged for this study" in page.inner_text("#provenance")
        assert page.locator("#findings").bounding_box()["y"] < 300


def test_page_omits_directories_of_absolute_paths(report_path):
    text = report_path.read_text(encoding="utf-8")
    assert "notes.md" in text
    assert "/home/me" not in text


def test_link_to_filtered_novel_clears_search_and_expands_entry(report_path, browser):
    with open_report(browser, report_path) as page:
        page.fill("#search", "PRÍDE")
        assert get_texts(page, ".novel:visible > summary cite") == ["Pride_"]
        dot = page.locator(".method[open] .plot a").filter(has_text="$x_1$").first
        dot.dispatch_event("click")
        assert page.locator("#novel-b1 .cast").is_visible()
        assert page.input_value("#search") == ""


@pytest.mark.parametrize("width", [360, 390, 1200])
def test_expanded_page_fits_viewport_width(report_path, browser, width):
    with open_report(browser, report_path, width) as page:
        expand_all_details(page)
        assert get_scroll_width(page) <= width
        for element in page.locator("nav a, #scores tr > :last-child").all():
            box = element.bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= width


def test_large_corpus_page_limits_entries_and_compresses_data(tmp_path, browser):
    results = make_results(tmp_path, make_manifest_entries(*[17] * 50), {"paper": 80})
    path = write_report(tmp_path, results)
    assert path.stat().st_size < 6e6
    with open_report(browser, path) as page:
        assert page.locator(".novel").count() == 850
        assert page.locator("details.novel").count() == 800
        assert page.evaluate("document.documentElement.scrollHeight") < 15_000
        assert len(results.group_names) == 50
        assert set(results.group_names) <= set(get_texts(page, "#figure-paper_map text"))
        assert page.locator(".cast, #diagrams, #works, #left-out").count() == 0
        assert page.locator("#figure-paper_distances [data-gzip]").count() == 1
        expected = (tmp_path / "figures/paper_distances.tsv").read_bytes()
        assert download_file(page, "paper_distances.tsv").read_bytes() == expected
        page.fill("#figure-paper_map input", "book 49-16")
        page.click("#figure-paper_map .match")
        assert page.url.endswith("#novel-book-49-016")
