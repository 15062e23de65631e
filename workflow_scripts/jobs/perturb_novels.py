"""Rule `displace`: one method's perturbation test."""

from pathlib import Path

from novel_topology.corpus.manifest import read_manifest
from novel_topology.estimators.pipelines import build_pipeline
from novel_topology.evaluation.robustness import run_perturbation_test
from novel_topology.frames import write_frame
from novel_topology.methods import PipelineSpec
from orchestration.runtime.books import StoredBooks
from orchestration.runtime.context import user_logger
from orchestration.runtime.files import write_empty_outputs


def main(
    *,
    books: StoredBooks,
    manifest: Path,
    spec: PipelineSpec,
    original_ids: dict[str, str],
    seed: int,
    shifts: Path,
) -> None:
    """`original_ids` maps the id of each translation to that of its original."""
    originals = {}
    for translation_id, book in zip(
        original_ids, books.iter_books(original_ids.values()), strict=True
    ):
        if problem := book.record.problem or book.record.untaggable:
            user_logger.warning("Left out %s: %s", original_ids[translation_id], problem)
        else:
            originals[translation_id] = book

    corpus = read_manifest(manifest)
    scored_ids = corpus.select_scored(spec.needs).ids
    if not scored_ids:
        write_empty_outputs(shifts)
        return
    books_by_id = books.load_books(corpus.novels)
    scored_books = {novel_id: books_by_id[novel_id] for novel_id in scored_ids}
    write_frame(shifts, run_perturbation_test(build_pipeline(spec), scored_books, originals, seed))
