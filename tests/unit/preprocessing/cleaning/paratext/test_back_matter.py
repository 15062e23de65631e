"""Back matter is removed after the story and between volumes."""

import pytest

from support.cleaning import COMMENTARY, STORY, clean_paragraphs, make_paragraphs


@pytest.mark.parametrize(
    "back_matter",
    [
        ["THE END"],
        ["FINIS", "PRINTED BY SMITH AND SONS", "NEW NOVELS", "A gripping tale, says the Times."],
        ["NOTES", "Note I.--THE MILL.", *[COMMENTARY] * 40, "Note II.--NETS.", COMMENTARY],
        ["FOOTNOTES:", "1 A kind of net.", "2 See the preface."],
        [
            "ADDENDUM",
            "These personages appear in other tales.",
            "Oakes, Renée\nThe Ferry",
            "Tobias",
        ],
        ["List of Characters", "Renée, who keeps the mill.", "Mr. Oakes: her uncle, a widower."],
        ["GLOSSARY", "Bairn, a child.", "Kirk, a church."],
        ["APPENDIX A.", COMMENTARY, "II", COMMENTARY],
        ["Transcriber's Notes:", "CHAPTER II. -teh changed to the", COMMENTARY],
    ],
)
def test_back_matter_after_last_chapter_is_removed(back_matter):
    assert clean_paragraphs(STORY + back_matter) == STORY


@pytest.mark.parametrize(
    "back_matter",
    [
        ["Fußnoten:", "[1] Ein Netz, das man im Fluss auslegt.", "[2] Siehe oben."],
        ["Anmerkungen", "1) Ein Netz, das man im Fluss auslegt.", "2) Siehe oben."],
    ],
)
def test_german_notes_are_removed_only_from_german_book(back_matter):
    story = ["Erstes Kapitel", *make_paragraphs(60, 1), "Zweites Kapitel", *make_paragraphs(60, 2)]
    assert clean_paragraphs(story + back_matter, language="de") == story
    assert back_matter[0] in clean_paragraphs(story + back_matter, language="en")


@pytest.mark.parametrize(
    "back_matter",
    [
        ["END OF VOL. I.", "THE MILL", "London: Printed for J. Smith. 1813."],
        ["FOOTNOTES:", "[1] " + COMMENTARY, "[2] " + COMMENTARY],
        ["AUTHOR'S NOTES.", "Note I., p. 4.", COMMENTARY, "GLOSSARY.", "Kirk, a church."],
    ],
)
def test_back_matter_between_volumes_is_removed(back_matter):
    assert clean_paragraphs(STORY + back_matter + STORY) == STORY + STORY
