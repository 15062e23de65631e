import pytest

from novel_topology.corpus.author_names import canonicalize_authors
from novel_topology.errors import InputError


@pytest.mark.parametrize(
    ("expected", "variants"),
    [
        ("Jane Austen", ["Austen, Jane", "AUSTEN,JANE", "Austen, Jane, 1775-1817", "Austen Jane"]),
        ("Jane Austen", ["J. Austen", "Austen", "JaneAusten"]),
        ("Émile Zola", ["Zola, Emile (1840–1902)"]),
        ("H. G. Wells", ["Wells, H.G."]),
    ],
)
def test_canonicalize_authors_merges_spelling_variants(expected, variants):
    spellings = [expected, *variants, expected]
    assert canonicalize_authors(spellings) == dict.fromkeys(spellings, expected)


def test_canonicalize_authors_keeps_distinct_authors_and_clears_placeholders():
    authors = ["Anne Brontë", "Emily Brontë", "Alexandre Dumas", "Alexandre Dumas, fils"]
    authors += ["Author 1", "Author 2", "A", "B", "Henry James", "M. R. James", "Толстой", "曹雪芹"]
    expected = {author: author for author in authors} | {"Anon.": "", "": ""}
    assert canonicalize_authors([*authors, "Anon.", ""]) == expected


def test_canonicalize_authors_with_ambiguous_surname_raises():
    with pytest.raises(InputError, match="'Bronte' may be Anne Brontë or Emily Brontë"):
        canonicalize_authors(["Anne Brontë", "Emily Brontë", "Bronte"])
