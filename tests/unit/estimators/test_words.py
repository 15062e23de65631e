import pytest

import novel_topology as nt
from support.workflow import STORIES


def test_frequent_words_rejects_books_in_several_languages(data):
    english = [nt.read_book(path) for path in sorted(STORIES.glob("*/*.txt"))]
    authors = list("AAABBB")
    french = nt.read_book(data / "gutenberg/7461.txt")
    with pytest.raises(nt.InputError, match="en, fr"):
        nt.make_method("delta").fit(english, authors).predict([french])
    with pytest.raises(nt.InputError, match="en, fr"):
        nt.cross_validate_pairs(nt.make_method("delta"), [*english, french], [*authors, "A"])
