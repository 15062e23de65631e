import numpy as np
import pytest

import novel_topology as nt
from novel_topology.corpus.builtin import RESOURCES
from novel_topology.io.tables import read_records
from novel_topology.methods import METHODS, build_pipeline_spec
from novel_topology.signatures.reference import Reference, read_reference
from novel_topology.signatures.reference_fitting import build_reference
from support.cross_validation import load_novelists


@pytest.fixture(scope="module")
def reference():
    return read_reference()


@pytest.mark.parametrize(
    ("author", "surname"),
    [
        ("Dostoevsky, Fedor", "Dostoyevsky"),
        ("Фёдор Достоевский", "Dostoyevsky"),
        ("CBronte", "Brontë"),
        ("Samuel L. Clemens", "Twain"),
        ("ZOLA, EMILE (1840-1902)", "Zola"),
        ("Mary Ann Evans", "Eliot"),
    ],
)
def test_exclude_authors_matches_variant_spellings(reference, author, surname):
    remaining = reference.exclude_authors([author], reference.signatures[:0, 0])
    assert any(surname in names for names in reference.authors)
    assert not any(surname in names for names in remaining.authors)
    assert any("Hardy" in names for names in remaining.authors)


def test_exclude_authors_matches_anonymized_authors_by_their_books(reference):
    signatures = nt.Cadences().transform(load_novelists()["book"][["emma", "ivanhoe"]])
    remaining = reference.exclude_authors(["A", "B"], signatures)
    assert set(reference.authors) - set(remaining.authors) == {"Jane Austen", "Walter Scott"}


def test_shipped_reference_matches_current_signature_and_book_list(reference):
    """After a change to the signature, rebuild the reference as docs/cadence.md describes."""
    assert len(reference.authors) == len(read_records(RESOURCES / "reference.tsv"))
    params = build_pipeline_spec(METHODS["cadence"]).signature
    (rebuilt,) = build_reference([load_novelists()["book"]["emma"]], ["Austen"], params).signatures
    nearest_row = np.abs(reference.signatures[:, 0] - rebuilt[0]).sum(axis=1).argmin()
    # The augmented copy at index 1 depends on the book's position in the reference.
    differences = np.delete(reference.signatures[nearest_row] - rebuilt, 1, axis=0)
    assert np.sqrt(np.mean(differences**2)) < 0.01


def test_estimate_moments_excludes_between_author_variance():
    rng = np.random.default_rng(0)
    author_means = np.repeat(50 * rng.normal(size=(300, 1, 2)), 3, axis=0)
    noise = rng.multivariate_normal([0, 0], [[4, 1], [1, 1]], (900, 6))
    # Augmentation has no effect.
    noise[:, 1] = noise[:, 0]
    authors = [str(index // 3) for index in range(900)]
    moments = Reference(authors, author_means + noise).estimate_moments()
    assert moments[1:] == pytest.approx(np.array([[4.25, 0.7], [0.7, 1.25]]), rel=0.1)
