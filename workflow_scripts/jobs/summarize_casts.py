"""Rule `portray_casts`: each novel's bars, network and entry in the report."""

import gc
from pathlib import Path

from novel_topology.corpus.book import Book, find_cast
from novel_topology.corpus.manifest import read_manifest
from novel_topology.frames import write_frame
from novel_topology.io.tables import write_json
from novel_topology.report.casts import BookCasts, summarize_casts
from novel_topology.report.results import build_novel_frame
from novel_topology.topology.params import CharacterDistanceParams
from orchestration.runtime.books import StoredBooks

# The mentions are many small objects. Scanning them at the default threshold takes 10% of the job.
_GC_THRESHOLD = 50_000


def main(
    *,
    books: StoredBooks,
    manifest: Path,
    params: CharacterDistanceParams,
    show_loops: bool,
    show_rhythm: bool,
    bars: Path,
    entries: Path,
    networks: Path,
) -> None:
    gc.set_threshold(_GC_THRESHOLD)
    corpus = read_manifest(manifest)
    summaries = summarize_casts(
        build_novel_frame(corpus.novels),
        (_find_casts(book, params.cast.top) for book in books.iter_books(corpus.ids)),
        params,
        show_loops=show_loops,
        show_gaps=show_rhythm,
    )
    write_frame(bars, summaries.bars)
    write_json(entries, summaries.entries)
    write_json(networks, summaries.networks)


def _find_casts(book: Book, top: int) -> BookCasts:
    return BookCasts(find_cast(book, top), find_cast(book, top, bare_names=True), book.record)
