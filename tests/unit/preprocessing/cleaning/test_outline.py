"""A paragraph's context corrects its role."""

import textwrap

import pytest

from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.cleaning.pipeline import clean_text
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog
from support.cleaning import CHAPTER_TWO, SENTENCES, STORY, clean_paragraphs


@pytest.mark.parametrize(
    ("word", "language"), [("Ende.", "de"), ("Fin.", "fr"), ("Index.", "en"), ("Appendix.", "en")]
)
def test_last_word_of_wrapped_sentence_is_not_a_heading(word, language):
    text = "\n".join(textwrap.fill(paragraph, 70, break_on_hyphens=False) for paragraph in STORY)
    text = text.replace("CHAPTER", {"en": "CHAPTER", "de": "KAPITEL", "fr": "CHAPITRE"}[language])
    text += f"\nShe had read as far as the\n{word}\n{textwrap.fill(SENTENCES[0], 70)}"
    assert clean_text(text, get_language(language), RemovalLog()).split() == text.split()


def test_short_first_chapter_is_not_a_contents_entry():
    book = ["CHAPTER I", "Nothing at all happened that year.", *CHAPTER_TWO]
    assert clean_paragraphs(["CONTENTS", "The First Year", "The Second Year", *book]) == book
