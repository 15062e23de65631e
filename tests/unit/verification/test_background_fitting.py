import codecs

import pytest

import novel_topology as nt
from novel_topology.verification.background_fitting import make_background
from novel_topology.verification.verdicts import give_verdicts
from support.authors import generate_book, generate_text, make_book


def generate_foreign_book(author, title):
    """Return a book in a cipher, which the shipped background does not cover."""
    # A small vocabulary keeps the fit fast, and needs more distinct authors.
    text = generate_text(author, title, 4000, vocabulary_size=400, author_variance=0.9)
    return make_book(codecs.encode(text, "rot13"), title=title, author=author, language="xx")


def test_make_background_without_texts_raises_input_error():
    with pytest.raises(nt.InputError, match="precomputed"):
        make_background([nt.Book.from_mentions([(1, "Ann")], 5000, author="A")])


def test_make_background_with_too_few_authors_raises_input_error():
    with pytest.raises(nt.InputError, match="33 authors"):
        make_background([generate_book("A", "Title", 1000)])


def test_make_background_with_wrong_author_count_raises_value_error():
    with pytest.raises(ValueError, match="authors has 2 names"):
        make_background([generate_book("A", "Title", 1000)], ["A", "B"])


def test_make_background_enables_verdicts_in_another_language():
    books = [generate_foreign_book(f"Author {index % 33}", f"Book {index}") for index in range(45)]
    known = [generate_foreign_book("A", f"Known {index}") for index in range(3)]
    matches = [generate_foreign_book("A", f"Match {index}") for index in range(10)]
    impostors = [generate_foreign_book(f"Impostor {index}", "Title") for index in range(20)]
    unknown = matches + impostors
    assert set(give_verdicts(known, "AAA", unknown).verdicts["verdict"]) == {"undecided"}

    background = make_background(books)

    assert background.languages == ["xx"]
    assert background.feature_names[0] == codecs.encode("the", "rot13")
    verdicts = give_verdicts(known, "AAA", unknown, background=background).verdicts
    match_verdicts = verdicts["verdict"][: len(matches)]
    impostor_verdicts = verdicts["verdict"][len(matches) :]
    assert (match_verdicts == "attributed").mean() >= 0.8
    assert (impostor_verdicts == "none").mean() >= 0.7
    assert (impostor_verdicts == "attributed").mean() <= 0.1
