"""The sections that the page has for each type of corpus."""

import pandas as pd
from lxml import html

from novel_topology.characters.corrections import Correction
from novel_topology.corpus.metadata import BookMetadata
from support.reports import (
    RUN_DESCRIPTION,
    make_attribution_table,
    make_manifest_entries,
    make_manifest_entry,
    make_results,
    write_report,
)


def parse_report(directory, results, **options):
    return html.parse(write_report(directory, results, with_figures=False, **options)).getroot()


def get_text(page, element_id):
    return " ".join(" ".join(page.get_element_by_id(element_id).itertext()).split())


def test_page_lists_every_misclassified_novel(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(12, 12), {"rhythm": 70})
    results.scored_methods[0].outcomes["mistaken_for"] = ["Author 01"] * 19 + [""] * 5
    assert len(parse_report(tmp_path, results).xpath("//*[@class='mistaken']//cite")) == 19


def test_page_without_scores_names_closest_pair(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(2, 1), {}, unscored_methods=["delta"])
    page = parse_report(tmp_path, results)
    assert page.xpath("//section/@id") == ["answer", "novels", "details", "provenance"]
    assert page.findtext(".//h1") == "A shelf of 3 books"
    assert get_text(page, "findings").count("By “delta”, the two most alike are “Book") == 1
    assert "Cross-validation was skipped" in get_text(page, "findings")


def test_page_of_one_book_lists_reference_novels(tmp_path):
    results = make_results(
        tmp_path,
        [make_manifest_entry("mine", "", "Mine")],
        {},
        unscored_methods=["delta"],
        reference_entries=make_manifest_entries(3),
    )
    page = parse_report(tmp_path, results, metadata=BookMetadata(first_person=True))
    assert page.findtext(".//h1") == "“Mine”"
    assert "the nearest to “Mine” is “Book 0-" in get_text(page, "findings")
    assert "(Author 00)." in get_text(page, "findings")
    assert "first person" in get_text(page, "novel-mine")
    assert len(page.xpath("//*[@id='landmarks']//cite")) == 3


def test_page_explains_books_that_some_methods_skip(tmp_path):
    entries = make_manifest_entries(4, 4)
    entries.append(make_manifest_entry("unknown", "", "Unknown", no_cast="has no NAMES."))
    results = make_results(tmp_path, entries, {"rhythm": 70, "delta": 80})
    attribution = make_attribution_table("unknown", delta="Author 01")
    page = parse_report(tmp_path, results, attribution=attribution)
    assert get_text(page, "no-cast") == "Book Author Why Unknown Unknown author Has no NAMES."
    assert "need a cast. Has no NAMES." in get_text(page, "novel-unknown")
    assert "Not scored by rhythm" in get_text(page, "attributions")
    assert "baseline uses no topology" in get_text(page, "methods")


def test_page_lists_scores_across_languages(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(4, 4), {"cadence": 70})
    results.cross_language_scores = pd.DataFrame(
        [("cadence", 6, 8, 75.0, 40.0, 90.0, 50.0)],
        columns=["method", "right", "novels", "accuracy", "low", "high", "chance"],
    )
    page = parse_report(tmp_path, results)
    assert get_text(page, "across").endswith("cadence 6 of 8 75.0% 40.0 to 90.0 50.0%")


def test_page_lists_each_type_of_correction(tmp_path):
    results = make_results(tmp_path, make_manifest_entries(2), {})
    corrections = [Correction("a", ""), Correction("b", "Bo", is_split=True, start=5, end=9)]
    run = RUN_DESCRIPTION._replace(corrections={"n": corrections})
    text = get_text(parse_report(tmp_path, results, run=run), "corrections")
    assert text.endswith("n a dropped n b split off as Bo, from position 5, to position 9")
