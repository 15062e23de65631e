"""Front matter is removed, and the opening of the story is kept."""

import pytest

from support.cleaning import COMMENTARY, STORY, clean_paragraphs, make_paragraphs


@pytest.mark.parametrize(
    "front_matter",
    [
        ["Produced by a volunteer, with thanks to the county library.", "THE MILL", "By A. Lee"],
        ["CONTENTS", "CHAPTER I", "CHAPTER II", "NOTES"],
        ["Contents", "I. The Gate 1\nII. The Net 40", "LIST OF ILLUSTRATIONS", "Renée at the gate"],
        ["CONTENTS", "CHAPTER I", "In which a gate is opened.", "CHAPTER II", "In which it shuts."],
        ["CHAPTER I. Renée Wakes--The Gate--Mr. Oakes Alarmed", "CHAPTER II. Tobias--The Net"],
        ["TRANSLATOR'S PREFACE", *[COMMENTARY] * 40, "E. Q.", "THE MILL"],
        ["INTRODUCTION--(1830.)", *[COMMENTARY] * 40, "APPENDIX TO INTRODUCTION.", COMMENTARY],
        ["BOOK I.", "PREFACE", COMMENTARY],
        ["# The Mill", "## Contents", "- The Gate", "- The Net", "## Preface", *[COMMENTARY] * 40],
        ["THE MILL", "C. ANN LEE", "A mill is a mill, said the miller.", "PREFACE", COMMENTARY],
        ["THE MILL", "by", "I. Lee", "A mill is a mill, said the miller.", "PREFACE", COMMENTARY],
        ["DRAMATIS PERSONAE", *["Renée Oakes, who keeps the mill and its books."] * 30],
    ],
)
def test_front_matter_before_first_chapter_is_removed(front_matter):
    assert clean_paragraphs(front_matter + STORY) == STORY


def test_preface_ends_at_subheading_of_unnumbered_story():
    short_story = ["THE FERRY", *make_paragraphs(30)]
    assert clean_paragraphs(["PREFACE", COMMENTARY, *short_story, *STORY]) == short_story + STORY


@pytest.mark.parametrize("chapters", [[], STORY])
@pytest.mark.parametrize(
    "front_matter",
    [
        ["DEDICATION", "To my aunt."],
        ["TRANSLATOR'S NOTE", COMMENTARY],
        ["Foreword", COMMENTARY, COMMENTARY],
    ],
)
def test_preface_ends_before_story_without_heading(front_matter, chapters):
    story = make_paragraphs(30) + chapters
    assert clean_paragraphs(["THE MILL", *front_matter, *story]) == story


def test_dedication_ends_before_short_opening():
    story = make_paragraphs(2) + STORY
    assert clean_paragraphs(["DEDICATION", "To my aunt.", *story]) == story


def test_introduction_is_removed_only_with_book_terms_or_dated_signature():
    assert clean_paragraphs(["INTRODUCTION", *[COMMENTARY] * 40, *STORY]) == STORY
    assert (
        clean_paragraphs(["INTRODUCTION", *make_paragraphs(30), "Leeds, May 1871.", *STORY])
        == STORY
    )
    for paragraph_count in (3, 30):
        book = ["INTRODUCTION", *make_paragraphs(paragraph_count), *STORY]
        assert clean_paragraphs(book) == book


def test_front_matter_of_book_without_chapters_is_removed():
    assert clean_paragraphs(
        ["THE MILL", "FOREWORD", COMMENTARY, "* * *", *make_paragraphs(20)]
    ) == make_paragraphs(20)
