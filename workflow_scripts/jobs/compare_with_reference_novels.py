"""Rule `place_among_landmarks`: the distances between a tiny corpus and the built-in novels."""

from pathlib import Path

from novel_topology.corpus.manifest import read_manifest
from novel_topology.corpus.reference_novels import load_reference_novels
from novel_topology.estimators.distances import book_distances
from novel_topology.estimators.pipelines import build_pipeline
from novel_topology.frames import write_frame
from novel_topology.io.tables import write_json
from novel_topology.methods import PipelineSpec
from orchestration.runtime.books import StoredBooks
from orchestration.runtime.files import write_empty_outputs


def main(
    *,
    books: StoredBooks,
    manifest: Path,
    specs: list[PipelineSpec],
    reference_manifest: Path,
    distances: list[Path],
) -> None:
    corpus = read_manifest(manifest)
    corpus_books = books.load_books(corpus.novels)
    assert books.ner
    reference, reference_books = load_reference_novels(corpus_books, books.ner)
    write_json(reference_manifest, reference)
    books_by_id = reference_books | corpus_books
    for spec, path in zip(specs, distances, strict=True):
        corpus_ids = corpus.select_measurable(spec.needs).ids
        reference_ids = reference.select_measurable(spec.needs).ids
        if corpus_ids and reference_ids:
            selected = {novel_id: books_by_id[novel_id] for novel_id in corpus_ids + reference_ids}
            write_frame(path, book_distances(build_pipeline(spec), selected, known=reference_ids))
        else:
            write_empty_outputs(path)
