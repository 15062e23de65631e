"""Generated books for the tests of cleaning."""

import random

from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.cleaning.pipeline import clean_text
from novel_topology.preprocessing.cleaning.removal_log import RemovalLog

SENTENCES = [
    "Renée crossed the yard before the lamps were lit, and found the gate unbarred.",
    '"Who\'s there?" called Mr. Oakes, who had not slept since the fair.',
    "It was a well-known fact—though nobody said so—that the mill was failing.",
    "She counted the sacks twice... and then she counted them again.",
    "'We shall see,' said Tobias, and went on mending the net.",
]
GUTENBERG_HEADER = [
    "The Project Gutenberg eBook of The Mill",
    "*** START OF THIS PROJECT GUTENBERG EBOOK THE MILL, OR THE HISTORY OF A YEAR ***",
]
GUTENBERG_FOOTER = [
    "End of Project Gutenberg's The Mill",
    "*** END OF THIS PROJECT GUTENBERG EBOOK ***",
]
LICENCE = "Anyone may copy this file, and the foundation answers for nothing in it."
COMMENTARY = "The author, as Professor Quill has shown, wrote these pages in some haste."


def make_paragraphs(paragraph_count, seed=0):
    """Return paragraphs of body text, each of four random `SENTENCES`."""
    rng = random.Random(seed)
    return [" ".join(rng.choices(SENTENCES, k=4)) for _ in range(paragraph_count)]


CHAPTER_ONE = ["CHAPTER I", *make_paragraphs(60, seed=1)]
CHAPTER_TWO = ["CHAPTER II", *make_paragraphs(60, seed=2)]
STORY = CHAPTER_ONE + CHAPTER_TWO


def clean_paragraphs(paragraphs, removal_log=None, language="en", **phrases):
    """Clean `paragraphs`, joined by blank lines, and return the paragraphs that remain."""
    text = "\n\n".join(paragraphs)
    removal_log = removal_log or RemovalLog()
    return clean_text(text, get_language(language), removal_log, **phrases).splitlines()
