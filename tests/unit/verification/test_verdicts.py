"""`give_verdicts` on generated authors, on the shipped books, and on three real texts."""

import codecs
import copy
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import novel_topology as nt
from novel_topology.corpus.builtin import RESOURCES
from novel_topology.io.tables import read_records
from novel_topology.verification.verdicts import give_verdicts
from support.authors import generate_book, generate_text, make_book, splice_books

AUSTEN_SCOTT_DICKENS = ["persuasion", "emma", "ivanhoe", "rob-roy", "oliver-twist", "bleak-house"]


@pytest.fixture(scope="module")
def novelists():
    return nt.read_corpus("novelists")["book"]


@pytest.fixture(scope="module")
def known():
    return [generate_book(author, f"Known {index}") for author in "ABC" for index in range(2)]


@pytest.fixture(scope="module")
def book_by_a():
    return generate_book("A", "Questioned", 30_000)


@pytest.fixture(scope="module")
def book_by_b():
    return generate_book("B", "Questioned", 40_000)


@pytest.fixture(scope="module")
def impostor_book():
    return generate_book("G", "Impostor")


def verify(known, unknown, authors=None):
    """Return all the tables. By default each known book's `author` is its candidate."""
    return give_verdicts(known, authors or [book.author for book in known], unknown)


def get_verdict(known, book, authors=None):
    return verify(known, book, authors).verdicts.iloc[0]


def assert_two_attributions_and_one_rejection(known, unknown, expected_authors):
    tables = verify(known, unknown)
    assert list(tables.verdicts["verdict"]) == ["attributed", "attributed", "none"]
    assert list(tables.verdicts["author"]) == [*expected_authors, ""]
    assert tables.verdicts["probability"].between(0.9, 0.99).all()
    for book, row in zip(unknown, tables.verdicts.itertuples(), strict=True):
        passages = tables.passages[tables.passages["novel"] == row.novel]
        assert len(passages) == book.length // 1000
        assert [*passages["start"], book.length] == [0, *passages["end"]]
        assert set(passages["author"]) == {row.author}
    assert get_verdict(known, unknown[2]).equals(tables.verdicts.iloc[2])


def test_candidates_are_attributed_and_impostor_is_rejected(
    known, book_by_a, book_by_b, impostor_book
):
    unknown = [book_by_a, book_by_b, impostor_book]
    assert_two_attributions_and_one_rejection(known, unknown, ["A", "B"])


def test_real_candidates_are_attributed_and_real_impostor_is_rejected(data, novelists):
    paths = [
        "formats/stylo/Austen_Pride.txt",
        "eltec_eng/ENG18540_Dickens.xml",
        "formats/tei/ENG18900_Doyle.xml",
    ]
    unknown = [nt.read_book(data / path) for path in paths]
    known = novelists[AUSTEN_SCOTT_DICKENS]
    assert_two_attributions_and_one_rejection(known, unknown, ["Jane Austen", "Charles Dickens"])

    pride, hard_times, doyle = unknown
    mixed = get_verdict(known, splice_books((pride, 0, 30_000), (hard_times, 0, 20_000)))
    assert (mixed.verdict, mixed.author) == ("mixed", "Jane Austen; Charles Dickens")
    partly_impostor = get_verdict(known, splice_books((pride, 0, 40_000), (doyle, 0, 30_000)))
    assert partly_impostor.verdict == "undecided"


def test_most_impostors_are_rejected_and_few_are_attributed(known):
    unknown = [generate_book(f"Impostor {index}", "Questioned", 5000) for index in range(40)]
    verdicts = verify(known, unknown).verdicts["verdict"]
    assert verdicts.isin(["attributed", "mixed"]).mean() <= 0.1
    assert (verdicts == "none").mean() >= 0.7


def test_candidate_and_book_in_background_are_excluded_from_cohort_under_any_name(novelists):
    listed = {(row["author"], row["title"]) for row in read_records(RESOURCES / "background.tsv")}
    assert {("Jane Austen", "Mansfield Park"), ("Jane Austen", "Emma")} <= listed
    known = novelists[AUSTEN_SCOTT_DICKENS]
    book = novelists["mansfield-park"]
    named = get_verdict(known, book)
    renamed = get_verdict(known, book, list("AABBCC"))
    assert (renamed.verdict, renamed.author, named.author) == ("attributed", "A", "Jane Austen")
    assert renamed.probability == named.probability > 0.9
    assert get_verdict(known[2:], book).verdict == "none"


def test_single_known_book_is_contrasted_with_background(known, book_by_a, impostor_book):
    tables = verify(known[:1], book_by_a)
    assert tables.verdicts["author"].item() == "A"
    assert set(tables.evidence["second"]) == {"other authors"}
    assert get_verdict(known[:1], impostor_book).verdict == "none"


def test_probability_of_true_author_increases_with_length(known, book_by_b):
    def compute_mean_probability(length):
        starts = range(0, 28_001, 4000)
        excerpts = [splice_books((book_by_b, start, start + length)) for start in starts]
        candidates = verify(known, excerpts).candidates
        return candidates[candidates["author"] == "B"]["probability"].mean()

    short, medium, long = map(compute_mean_probability, (1000, 3000, 12_000))
    assert short < medium < long


def test_book_below_minimum_length_is_undecided(known, book_by_b):
    verdict = get_verdict(known, splice_books((book_by_b, 0, 500)))
    assert verdict.verdict == "undecided"
    assert "too short" in verdict.reason


def test_book_without_fitting_background_is_undecided(known, book_by_a):
    foreign, foreign_known = (
        make_book(codecs.encode(generate_text("D", title, 2000), "rot13"), language="pl")
        for title in ("Questioned", "Known")
    )
    cases = [
        (get_verdict(known, foreign), "Its language (pl) is not that of the known books (en)"),
        (get_verdict(known, replace(foreign, language="en")), "The background does not fit"),
        (get_verdict(known, replace(foreign, language="")), "Its language (unknown)"),
        (get_verdict([foreign_known], foreign, ["D"]), "no background of other authors in its"),
        (get_verdict([foreign_known], book_by_a, ["D"]), "not that of the known books (pl)"),
    ]
    for verdict, expected_reason in cases:
        assert (verdict.verdict, verdict.author) == ("undecided", "")
        assert expected_reason in verdict.reason
        assert "background" in verdict.reason
        assert np.isnan(verdict.probability)


def test_book_without_text_is_undecided(known):
    book = nt.Book.from_mentions([(1, "Ann")], 5000, title="Names")
    assert "names alone" in get_verdict(known, book).reason


def test_french_book_is_compared_with_english_books_by_cadence(novelists):
    book = copy.copy(novelists["kenilworth"])
    book.language = "fr"
    tables = verify(novelists[AUSTEN_SCOTT_DICKENS], book)
    verdict = tables.verdicts.iloc[0]
    assert (verdict.author, verdict.basis, verdict.probability) == ("Walter Scott", "cadence", 0.95)
    assert "Across languages" in verdict.reason
    assert set(tables.evidence["kind"]) == {"scale"}
    assert tables.candidates["cadence_score"].isna().all()


def test_untested_candidate_prevents_rejection_but_not_attribution(known, book_by_a, impostor_book):
    books = [*known, splice_books((impostor_book, 0, 300), author="Brief")]
    assert get_verdict(books, book_by_a).author == "A"
    verdict = get_verdict(books, impostor_book)
    assert verdict.verdict == "undecided"
    assert "too short" in verdict.reason


def test_known_volume_of_questioned_work_is_held_out(known, book_by_a):
    first = splice_books((book_by_a, 0, 15_000), work="Work", author="A")
    second = splice_books((book_by_a, 15_000, None), work="Work")
    candidates = verify([*known, first], second).candidates
    assert list(candidates["works"]) == [2, 2, 2]
    assert candidates.equals(verify(known, second).candidates)
    assert "same work" in get_verdict([first], second).reason


def test_other_edition_is_held_out_by_its_fingerprint(tmp_path):
    (tmp_path / "book.txt").write_text(generate_text("A", "Book", 5000), encoding="utf-8")
    book = nt.read_book(tmp_path / "book.txt")
    edition = replace(book, work="Other", record=replace(book.record, names={}))
    assert "same work" in get_verdict([edition], book, ["A"]).reason


def test_volumes_of_one_work_count_as_one_book(known, book_by_b):
    volumes = [splice_books((book_by_b, start, start + 5000), work="Work") for start in (0, 5000)]
    whole = splice_books((book_by_b, 0, 10_000))
    candidates = verify(volumes, known[2], ["B", "B"]).candidates
    assert list(candidates["works"]) == [1]
    pd.testing.assert_frame_equal(candidates, verify([whole], known[2], ["B"]).candidates)


def test_change_of_author_is_located_within_one_passage(known, book_by_a, book_by_b):
    tables = verify(known, splice_books((book_by_a, 0, None), (book_by_b, 0, 20_000)))
    verdict = tables.verdicts.iloc[0]
    assert (verdict.verdict, verdict.author, verdict.basis) == ("mixed", "A; B", "words")
    passages = tables.passages
    assert set(passages["author"][passages["end"] < book_by_a.length - 1000]) == {"A"}
    assert set(passages["author"][passages["start"] > book_by_a.length + 1000]) == {"B"}
    assert tables.candidates["probability"].isna().all()


def test_book_that_is_partly_by_impostor_is_undecided(known, book_by_a, impostor_book):
    verdict = get_verdict(known, splice_books((book_by_a, 0, None), (impostor_book, 0, None)))
    assert verdict.verdict == "undecided"
    assert "someone else" in verdict.reason


def test_evidence_rates_match_counts_in_text(known, book_by_a):
    evidence = verify(known, book_by_a).evidence
    assert set(evidence["kind"]) == {"word", "scale"}
    words = evidence[evidence["kind"] == "word"]
    assert len(words) == 16
    assert set(words["first"]) == {"A"}
    known_by_a = known[:2]
    known_length = sum(book.length for book in known_by_a)
    for row in words.itertuples():
        count = len(re.findall(rf"(?<![\w'-]){row.feature}(?![\w'-])", book_by_a.text.lower()))
        assert row.in_book == pytest.approx(1000 * count / book_by_a.length, abs=0.01)
        known_count = sum(book.words.get(row.feature, 0) for book in known_by_a)
        assert row.in_first == pytest.approx(1000 * known_count / known_length, abs=0.01)


def test_series_labels_become_novel_ids(novelists):
    unknown = novelists[["kenilworth"]].rename(str.upper)
    passages = verify(novelists[AUSTEN_SCOTT_DICKENS], unknown).passages
    rows = passages[["novel", "start", "author"]].to_numpy().tolist()
    assert rows == [["KENILWORTH", 0, "Walter Scott"]]


@pytest.mark.parametrize("authors", [[], [""], [None]])
def test_known_book_without_author_raises_value_error(book_by_a, authors):
    with pytest.raises(ValueError, match="authors"):
        give_verdicts([book_by_a], authors, book_by_a)


def test_no_known_books_raises_value_error(book_by_a):
    with pytest.raises(ValueError, match="known is empty"):
        give_verdicts([], [], book_by_a)


def test_path_in_place_of_book_raises_type_error(book_by_a):
    with pytest.raises(TypeError, match="`unknown`"):
        give_verdicts([book_by_a], ["A"], ["emma.txt"])
