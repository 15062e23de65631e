"""Rule `shorten`: the accuracy of `cadence` by text length."""

from pathlib import Path

from novel_topology.classification.labels import label_manifest
from novel_topology.corpus.manifest import read_manifest
from novel_topology.estimators.pipelines import build_pipeline
from novel_topology.evaluation.length_curve import compute_length_curve
from novel_topology.frames import write_frame
from novel_topology.methods import PipelineSpec
from orchestration.runtime.books import StoredBooks
from orchestration.runtime.context import user_logger
from orchestration.runtime.files import write_empty_outputs


def main(
    *, books: StoredBooks, manifest: Path, spec: PipelineSpec, confidence: float, curve: Path
) -> None:
    scored = read_manifest(manifest).select_scored(spec.needs)
    if not scored.novels:
        write_empty_outputs(curve)
        return
    scored_books = list(books.iter_books(scored.ids))
    labels = label_manifest(scored)
    table = compute_length_curve(build_pipeline(spec), scored_books, labels, confidence)
    write_frame(curve, table)
    sufficient_lengths = table.query("works == 'yes'")["words"]
    if len(sufficient_lengths):
        user_logger.info(
            "The shortest text on which cadence works here has %d words.", sufficient_lengths.min()
        )
