"""Rule `background`: build the verifier's shipped backgrounds."""

from pathlib import Path

from novel_topology.corpus.novel import Novel
from novel_topology.errors import InputError
from novel_topology.signatures.reference import read_reference
from novel_topology.verification.background_fitting import fit_shipped_backgrounds
from orchestration.runtime.books import StoredBooks


def main(*, books: StoredBooks, novels: dict[int, Novel], backgrounds: dict[str, Path]) -> None:
    """`novels` is keyed by each book's row in the shipped reference."""
    reference = read_reference()
    if not all(reference.authors[row].startswith(novel.author) for row, novel in novels.items()):
        raise InputError("resources/reference.npz is older than its table. Rebuild it first.")
    loaded_books = list(books.load_books(list(novels.values())).values())
    fitted = fit_shipped_backgrounds(loaded_books, reference.signatures[list(novels)])
    for name, background in fitted.items():
        background.save(backgrounds[name])
