"""Language detection, and the single point at which a book's language is determined."""

import pytest

from novel_topology.corpus.book import Book
from novel_topology.corpus.ingestion import ingest_text
from novel_topology.corpus.language_sniffing import sniff_language
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.lang import detection
from novel_topology.text.marks import Mark, find_marked_positions

SENTENCES = {
    "en": "She went down to the harbour, and he was not with her. ",
    "fr": "Elle descendit vers le port, et il ne la suivait pas. ",
    "it": "Il marinaio scese al porto con le sue reti, e lui non ne sapeva niente. "
    + "Quando venne la sera, tutti gli uomini del paese tornarono a casa senza parlare. " * 2,
    "nl": "Zij liep naar de haven, maar hij was er niet met zijn boot. "
    + "Toen de avond viel, gingen alle mannen van het dorp zwijgend naar huis. " * 2,
}
FAST_PATH_RESULTS = [("en", "en"), ("fr", "fr"), ("it", ""), ("nl", "")]


def write_book(directory, text):
    path = directory / "book.txt"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(("code", "fast_result"), FAST_PATH_RESULTS)
def test_detect_language_fast_path_agrees_with_langdetect(monkeypatch, code, fast_result):
    text = SENTENCES[code] * 100
    assert detection.detect_by_common_words(text) == fast_result
    assert detection.detect_language(text) == code
    monkeypatch.setattr(detection, "detect_by_common_words", lambda sample: "")
    assert detection.detect_language(text) == code


@pytest.mark.parametrize(("code", "expected"), FAST_PATH_RESULTS)
def test_sniff_language_uses_the_fast_path(tmp_path, code, expected):
    assert sniff_language(write_book(tmp_path, SENTENCES[code] * 1000)) == expected
    assert sniff_language(tmp_path / "missing.txt") == ""


def test_ingest_text_ignores_a_licence_that_is_longer_than_the_story(tmp_path):
    text = f"{SENTENCES['fr'] * 30}\n\nEnd of Project Gutenberg\n\n{SENTENCES['en'] * 300}"
    assert ingest_text(write_book(tmp_path, text)).metadata.language == "fr"


@pytest.mark.parametrize(
    ("code", "declared", "expected"),
    [
        ("en", "", "en"),
        ("en", "en", "en"),
        ("fr", "en", "fr"),
        ("it", "en", "it"),
        ("en", "de", "en"),
        ("nl", "af", "af"),
        ("it", "co", "co"),
    ],
)
def test_ingest_text_overrides_a_declared_language_only_on_clear_evidence(
    tmp_path, caplog, code, declared, expected
):
    book = ingest_text(write_book(tmp_path, SENTENCES[code] * 100), language=declared)
    assert book.metadata.language == expected
    assert ("is declared" in caplog.text) == (declared not in ("", expected))


@pytest.mark.parametrize(("declared", "is_removed"), [("de", True), ("nl", False)])
def test_ingest_text_cleans_by_the_rules_of_the_declared_language(tmp_path, declared, is_removed):
    path = write_book(tmp_path, f"{SENTENCES['nl'] * 100}\n\nENDE")
    assert ("ENDE" not in ingest_text(path, language=declared).text) == is_removed


@pytest.mark.parametrize("declared", ["", "en", "fr"])
def test_book_without_a_file_is_split_by_the_rules_of_its_text(declared):
    text = "She went to the harbour with Capt. Hale, and he was late.\n" * 50
    book = Book(BookMetadata(), text, language=declared)
    assert len(find_marked_positions(book.marks, Mark.STOP)) == 50
    assert book.record.language == "en"
