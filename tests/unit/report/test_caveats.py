"""Each caveat appears only when it applies, and names what it concerns."""

import pandas as pd

from novel_topology.frames import write_frame
from novel_topology.methods import METHODS
from novel_topology.report.caveats import list_caveats
from novel_topology.settings import Ner
from support.reports import RUN_DESCRIPTION, make_manifest_entries, make_results


def format_caveats(results, **overrides):
    return " ".join(list_caveats(results, RUN_DESCRIPTION._replace(**overrides)))


def test_caveats_of_large_corpus_without_casts_are_empty(tmp_path):
    entries = [entry | {"character_count": None} for entry in make_manifest_entries(8, 8)]
    assert format_caveats(make_results(tmp_path, entries, {"delta": 90}), entity="LOC") == ""


def test_caveats_name_only_conditions_that_hold(tmp_path):
    entries = make_manifest_entries(9, 4, 9)
    entries[0]["character_count"] = 7
    results = make_results(tmp_path, entries, {"paper": 45, "rhythm": 90})
    text = format_caveats(results, permutations=19, entity="LOC")
    assert "few novels by Author 01, so 2 pairs of authors had 8 cross-validation folds" in text
    assert "neighbours" not in text
    assert "among all" not in text
    for expected in ("fewer in “Book 0-0” (7)", "below chance", "only 19 shuffles", "type LOC"):
        assert expected in text


def test_caveats_of_six_novels_report_reduced_folds_and_neighbors(tmp_path):
    text = format_caveats(make_results(tmp_path, make_manifest_entries(3, 3), {"paper": 100}))
    assert "1 pair of authors had 6 cross-validation folds instead of 10." in text
    assert "3 voting neighbours instead of 5. The choice among all authors had 3." in text


def test_caveats_with_shared_work_count_works(tmp_path):
    entries = make_manifest_entries(9, 5)
    for entry in entries[:7]:
        entry["work"] = "saga"
    text = format_caveats(make_results(tmp_path, entries, {"paper": 50}))
    assert "and 2 more count as 1 work" in text
    assert (
        "few works by Author 00, so 1 pair of authors had 6 cross-validation folds instead of 10. "
        "The choice among all authors had 8."
    ) in text


def test_caveats_name_translated_authors(tmp_path):
    entries = make_manifest_entries(3, 3, 3)
    for entry in entries[:4]:
        entry["original_language"] = "ru"
    entries[8]["original_language"] = "en"
    text = format_caveats(make_results(tmp_path, entries, {"paper": 70}))
    assert "Author 00 is read in translation, and Author 01 is read partly in translation" in text
    assert "Author 02" not in text.partition("translators")[0]


def test_caveats_on_paper_corpus_name_methods_designed_on_it(tmp_path):
    table1_path = tmp_path / "table1.tsv"
    write_frame(table1_path, pd.DataFrame({"author_a": ["A"], "author_b": ["B"], "accuracy": [70]}))
    accuracies = dict.fromkeys(["paper", "rhythm", "hybrid", "cadence"], 70)
    entries = make_manifest_entries(8, 8)
    assert format_caveats(make_results(tmp_path, entries, accuracies)) == ""
    results = make_results(tmp_path, entries, accuracies, table1_path=table1_path)
    assert format_caveats(results) == (
        "“cadence” was designed partly on these authors, so expect less of it on others. "
        "The rhythm signature was designed on these very novels, so expect less of “rhythm” and "
        "“hybrid” on other authors."
    )


def test_caveats_of_missing_inputs_follow_declaration_of_new_method(tmp_path, monkeypatch):
    monkeypatch.setitem(METHODS, "new", METHODS["cadence"])
    entries = make_manifest_entries(8, 8)
    entries[0] |= {"no_cast": "has no names.", "missing_inputs": ["cast"]}
    entries[1] |= {"no_paragraphs": True}
    results = make_results(tmp_path, entries, {"new": 90, "rhythm": 80, "delta": 70})
    assert list_caveats(results, RUN_DESCRIPTION) == [
        "“rhythm” did without “Book 0-0”, so the scores are for a smaller corpus than the other "
        "methods': see “Books left out”.",
        "No usable paragraphs were found in “Book 0-1”, so “new” did without paragraphs wherever "
        "such a book took part.",
        "No usable names were found in “Book 0-0”, so “new” did without names wherever such a "
        "book took part.",
    ]


def test_caveats_name_method_whose_need_no_book_meets(tmp_path):
    entries = [entry | {"no_words": "is in French."} for entry in make_manifest_entries(8, 8)]
    results = make_results(tmp_path, entries, {"rhythm": 80}, unscored_methods=["delta"])
    assert "several languages, so “delta” could not be used" in format_caveats(results)


def test_caveats_name_books_outside_language_of_default_tagger(tmp_path):
    entries = make_manifest_entries(8, 8)
    entries[0]["language"] = "fr"
    entries[1]["language"] = ""
    results = make_results(tmp_path, entries, {"rhythm": 80})
    assert format_caveats(results, settings={"ner.model": "my/model"}) == ""
    text = format_caveats(results, settings={"ner.model": Ner.model})
    assert text.endswith("other languages (fr). Check the names in “Book 0-0”.")
