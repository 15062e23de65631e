"""Project Gutenberg's header, licence and notices are removed."""

from support.cleaning import (
    GUTENBERG_FOOTER,
    GUTENBERG_HEADER,
    LICENCE,
    clean_paragraphs,
    make_paragraphs,
)


def test_header_and_notice_without_markers_are_removed():
    header = ["The Project Gutenberg Etext of The Mill", LICENCE, "Title: The Mill", "Language: en"]
    notice = "<<THIS TEXT IS LENT TO\nPROJECT GUTENBERG. DO NOT SELL IT.>>"
    story = make_paragraphs(20)
    assert clean_paragraphs([*header, *story, notice, *story]) == story + story


def test_text_outside_old_and_new_markers_is_removed():
    small_print = [
        "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***",
        LICENCE,
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
    ]
    story = make_paragraphs(200)
    ebook = [LICENCE, *GUTENBERG_HEADER, *story, *GUTENBERG_FOOTER, LICENCE]
    assert clean_paragraphs(ebook) == story
    assert clean_paragraphs(ebook + ebook) == story + story
    assert clean_paragraphs(small_print + story) == story
    assert clean_paragraphs(story + small_print) == story
    assert clean_paragraphs([" ".join(ebook)]) == [" ".join(story)]
