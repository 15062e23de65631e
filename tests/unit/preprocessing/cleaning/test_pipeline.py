"""Cleaning keeps the story, accounts for every word, and is independent of layout."""

import csv
import random
import textwrap
import unicodedata
from pathlib import Path

import pytest

from novel_topology.preprocessing.cleaning.removal_log import RemovalLog
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.tokenization import tokenize
from support.cleaning import (
    CHAPTER_ONE,
    CHAPTER_TWO,
    COMMENTARY,
    GUTENBERG_FOOTER,
    GUTENBERG_HEADER,
    LICENCE,
    SENTENCES,
    STORY,
    clean_paragraphs,
    make_paragraphs,
)

UNWRAPPED_WIDTH = 10**6
PARATEXT_MARKERS = ("Project Gutenberg", "[Illustration", "[Footnote", "\nGLOSSARY", "_")


@pytest.mark.parametrize(
    "book",
    [
        make_paragraphs(10),
        ["Renée Oakes met Tobias Lee.", *make_paragraphs(10)],
        ['"Tobias!"', "No answer.", *make_paragraphs(10)],
        [SENTENCES[0], "One.", "Part one, she thought, was done.", *make_paragraphs(60)],
        ["PROLOGUE", *make_paragraphs(2), *STORY],
        [*make_paragraphs(8), *STORY],
        [*make_paragraphs(5), "Renée", *make_paragraphs(4), *STORY * 3],
        [*[line for _ in range(20) for line in (SENTENCES[0], "Renée")], *STORY],
        [*make_paragraphs(3), *CHAPTER_TWO],
        ["CHAPTER I", "Introduction", *make_paragraphs(5), *CHAPTER_TWO],
        [*STORY, "CHAPTER III", "THE END", SENTENCES[0]],
        [*STORY, "CHAPTER III", "Appendix", *make_paragraphs(5)],
        [*STORY, "THE END", *make_paragraphs(8)],
        [*STORY, "THE END", SENTENCES[0]],
        [*STORY, "ADDENDUM", *make_paragraphs(8)],
        [*make_paragraphs(200), "GLOSSARY", "Kirk, a church.", "THE FERRY", *make_paragraphs(30)],
        [*STORY, "AFTERWORD", *make_paragraphs(8)],
        [*CHAPTER_ONE, "He sat down. [Picture the scene.]", *CHAPTER_TWO],
        ["I. The Gate", *make_paragraphs(3), "II. The Net", *make_paragraphs(60)],
        [*STORY, "The end.", SENTENCES[0]],
        [*STORY, "POSTSCRIPT", *make_paragraphs(2)],
        [*CHAPTER_ONE, "NOTES", "1. The gate was open.", "2. Tobias was out.", *CHAPTER_TWO],
        [*CHAPTER_ONE, "NOTES", *make_paragraphs(2), *CHAPTER_TWO],
        [*CHAPTER_ONE, "GLOSSARY", *make_paragraphs(2), *CHAPTER_TWO],
        [*CHAPTER_ONE, "Contents:", "Two nets", SENTENCES[0], *CHAPTER_TWO],
        [*CHAPTER_ONE, "['He lies,' thought Renée.)", "He sat down. [Applause.]", *CHAPTER_TWO],
        ["天下大势，分久必合，合久必分。" * 5] * 20,
        [" ".join(make_paragraphs(10)).upper()],
    ],
)
def test_clean_text_keeps_story_that_resembles_paratext(book):
    assert clean_paragraphs(book) == book


def test_clean_text_keeps_or_logs_every_word():
    book = [
        *GUTENBERG_HEADER,
        "THE MILL",
        "PREFACE",
        COMMENTARY,
        *CHAPTER_ONE,
        *["[Illustration: A net]"] * 50,
        *CHAPTER_TWO,
        "THE END",
        *GUTENBERG_FOOTER,
        LICENCE,
    ]
    removal_log = RemovalLog()
    kept_word_count = len(tokenize(" ".join(clean_paragraphs(book, removal_log))))
    cuts = {cut.kind: cut for cut in removal_log.summarize_cuts()}
    removed_word_count = sum(cut.words for cut in cuts.values())
    assert kept_word_count + removed_word_count == len(tokenize(" ".join(book)))
    assert cuts["illustrations"] == ("illustrations", 150, "[Illustration: A net]")
    assert cuts["preface"].excerpt.startswith("PREFACE The author")


@pytest.mark.parametrize("seed", range(25))
def test_read_novel_is_invariant_to_layout_and_encoding(seed, tmp_path):
    rng = random.Random(seed)
    book = [
        *GUTENBERG_HEADER,
        "THE MILL",
        "PREFACE",
        COMMENTARY,
        *STORY,
        "[Footnote 1: A net.]",
        *GUTENBERG_FOOTER,
        LICENCE,
    ]
    if rng.random() < 0.5:
        book = [paragraph.replace("—", "--") for paragraph in book]
    else:
        curly_quotes = str.maketrans("\"'", "”’")
        book = [paragraph.translate(curly_quotes).replace("...", "…") for paragraph in book]
    width = rng.choice([45, 70, 110, UNWRAPPED_WIDTH])
    separator = rng.choice(["\n\n", "\n \n\n", "\n"])
    text = separator.join(textwrap.fill(paragraph, width) for paragraph in book)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    if encoding != "cp1252":
        text = unicodedata.normalize(rng.choice(["NFC", "NFD"]), text)
    path = tmp_path / "mill.txt"
    path.write_bytes(text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(encoding))
    story = read_novel(path).text
    assert story.split() == " ".join(STORY).split()
    if separator != "\n" or width == UNWRAPPED_WIDTH:
        assert story.splitlines() == STORY


@pytest.mark.parametrize("symbol", ["*", "* ", "[ ", "[Illustration\n\n", "- ", "\f"])
def test_clean_text_keeps_story_around_long_run_of_symbols(symbol):
    assert clean_paragraphs([*CHAPTER_ONE, symbol * 50_000, *CHAPTER_TWO]) == STORY


def read_corpus_rows():
    for name in ("novelists", "second_corpus", "translations"):
        with (Path(__file__).parents[4] / f"resources/{name}.tsv").open(encoding="utf-8") as table:
            yield from csv.DictReader(table, delimiter="\t")


def test_read_novel_removes_licence_and_little_else_from_built_in_books(data):
    rows = list(read_corpus_rows())
    assert rows
    for row in rows:
        book = read_novel(
            data / f"gutenberg/{row['ebook']}.txt", start=row["start"], end=row["end"]
        )
        removed_word_count = sum(
            cut.words for cut in book.cuts if not cut.kind.startswith("Gutenberg")
        )
        assert removed_word_count < 0.25 * book.text.count(" "), row["title"]
        for paratext_marker in PARATEXT_MARKERS:
            assert paratext_marker not in book.text, row["title"]


@pytest.mark.parametrize(
    ("ebook", "expected_start", "expected_end"),
    [
        (74, 'CHAPTER I "TOM!"', "their lives at present."),
        (82, "CHAPTER I Thus communed these", "or adorn a TALE."),
        (924, "ONE, two, three, four, five.", "heard it all out."),
        (2590, "CHAPTER I. He could not deny", 'ends THE ASTROLOGER."'),
        (5323, "Erstes Kapitel In Front", 'ein zu weites Feld."'),
        (9169, "I. THE PRIEST AND THE POOR", "of Truth and of Justice."),
        (20749, "CHAPTER I. AN OLD-WORLD LANDLADY.", "deserted ST. RONAN'S WELL."),
        (23344, "There was once a King", "expired in convulsions."),
    ],
)
def test_read_novel_finds_start_and_end_of_real_books(data, ebook, expected_start, expected_end):
    text = " ".join(read_novel(data / f"gutenberg/{ebook}.txt").text.split())
    assert text.startswith(expected_start)
    assert text.endswith(expected_end)
