"""Load the built-in novels as reference points for a corpus that is too small for its own map."""

from collections.abc import Mapping
from dataclasses import replace

from novel_topology.corpus.book import Book
from novel_topology.corpus.loading import load_corpus
from novel_topology.corpus.manifest import CorpusManifest, ManifestEntry
from novel_topology.corpus.novel import Novel
from novel_topology.corpus.precomputed import find_usable_archives
from novel_topology.corpus.reading import load_precomputed_book
from novel_topology.corpus.works import find_works
from novel_topology.settings import Ner


def load_reference_novels(
    study_books: Mapping[str, Book], ner: Ner
) -> tuple[CorpusManifest, dict[str, Book]]:
    """Load the built-in novels that were tagged with `ner`, except the works in `study_books`.

    Returns their manifest and their books by id. The ids end in "_landmark", so they cannot
    collide with an id from a title, which has no underscore.
    """
    novels = load_corpus("novelists").novels
    archives = find_usable_archives(novels, ner)
    novels = [novel for novel in novels if novel.id in archives]
    books = [load_precomputed_book(archives[novel.id]) for novel in novels]

    study_novels = [
        Novel(author="", title=book.title, source=novel_id, id=f"{novel_id}_study")
        for novel_id, book in study_books.items()
    ]
    name_counts = [book.record.names for book in (*study_books.values(), *books)]
    works = find_works([*study_novels, *novels], name_counts)
    study_works = set(works[: len(study_novels)])
    study_languages = {book.language for book in study_books.values()} - {""}

    entries = []
    books_by_id = {}
    for novel, book, work in zip(novels, books, works[len(study_novels) :], strict=True):
        if work in study_works:
            continue
        reference_id = f"{novel.id}_landmark"
        books_by_id[reference_id] = book.update_from_entry(replace(novel, work=""))
        entry = ManifestEntry(
            id=reference_id,
            author=novel.author,
            title=novel.title,
            work=reference_id,
            group=novel.author,
            missing_inputs=["words"] if study_languages - {novel.language} else [],
        )
        entries.append(entry)
    return CorpusManifest(entries), books_by_id
