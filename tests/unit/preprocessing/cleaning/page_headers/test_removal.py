"""Running headers are removed, and other recurring lines are kept."""

import textwrap
from itertools import batched

import pytest

from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.cleaning.pipeline import clean_text
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog
from support.cleaning import clean_paragraphs, make_paragraphs

ENGLISH = get_language("en")
STORY = make_paragraphs(240)
CHAPTER_TITLES = ["The Open Gate", "Nets", "A Poor Harvest", "The Fair"]
HEADER_FORMATS = {
    "alternating": lambda number: f"THE MILL {number}" if number % 2 else f"{number} ANN LEE",
    "spread": lambda number: f"The Mill{number:30}" if number % 2 else f"{number:<30}Ann Lee",
    "one side": lambda number: f"Ann Lee | Page {number}",
    "in the middle": lambda number: f"Ann Lee  {number}  The Mill",
    "chapter titles": lambda number: (
        f"{CHAPTER_TITLES[number // 12 % 4]} {number}" if number % 2 else f"{number} THE MILL"
    ),
    "dashes": lambda number: f"- {number} -",
    "form feeds": lambda number: "\fThe Mill" if number % 2 else "\fAnn Lee",
}


def paginate(items, page_size, format_header, separator):
    """Concatenate `items`, with a header after each `page_size` of them."""
    segments = []
    for number, page in enumerate(batched(items, page_size, strict=False), start=1):
        segments += [*page, separator, format_header(number), separator]
    return "".join(segments)


@pytest.mark.parametrize("format_name", HEADER_FORMATS)
def test_headers_between_paragraphs_are_removed(format_name):
    paragraphs = [f"{paragraph}\n\n" for paragraph in STORY]
    text = paginate(paragraphs, 5, HEADER_FORMATS[format_name], "\n\n")
    assert clean_text(text, ENGLISH, RemovalLog()).splitlines() == STORY


@pytest.mark.parametrize(
    "format_header",
    [*HEADER_FORMATS.values(), str, lambda _: "THE MILL", lambda number: f"{number}\n\nTHE MILL"],
)
def test_headers_inside_sentences_are_removed(format_header):
    lines = "".join(
        f"{textwrap.fill(paragraph, 60, break_on_hyphens=False)}\n\n" for paragraph in STORY
    )
    text = paginate(lines.splitlines(keepends=True), 31, format_header, "\n")
    assert clean_text(text, ENGLISH, RemovalLog()).split() == " ".join(STORY).split()


def test_headers_merged_into_paragraphs_are_removed():
    words = [f"{word} " for word in " ".join(STORY).split()]
    text = paginate(words, 250, HEADER_FORMATS["alternating"], " ")
    text = " ".join(f"{text} So it ended.".split())
    expected = " ".join([*STORY, "So it ended."]).split()
    assert clean_text(text, ENGLISH, RemovalLog()).split() == expected


@pytest.mark.parametrize(
    "format_line",
    [
        lambda number: "RENÉE" if number % 2 else "TOBIAS",
        lambda number: f"SOLDIER {number % 3 + 1}",
        lambda number: f"May {number}",
        lambda number: f"{number} March",
        lambda number: f"Monday, June {number}, 1871",
        lambda number: f"Day {number + 3}",
        lambda number: "And the wheel goes round",
        lambda number: f"CHAPTER {number}",
        lambda number: f"Fragment {number}",
        lambda number: f"{number}. Renée" if number % 2 else f"{number}. Tobias",
        lambda number: f"{number} Renée" if number % 2 else f"{number} Tobias",
        str,
    ],
)
@pytest.mark.parametrize("page_size", [1, 5])
def test_recurring_labels_dates_and_headings_are_kept(format_line, page_size):
    book = make_paragraphs(10)
    for number in range(1, 49):
        book += [format_line(number), *make_paragraphs(page_size, number)]
    assert clean_paragraphs(book) == book
