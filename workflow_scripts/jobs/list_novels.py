"""Rule `list_novels`: write novels.tsv and cuts.tsv."""

from pathlib import Path

from novel_topology.corpus.listing import list_cuts, list_novels
from novel_topology.corpus.manifest import read_manifest
from novel_topology.corpus.metadata import read_book_metadata
from novel_topology.frames import write_frame


def main(*, manifest: Path, metadata: list[Path], novels: Path, cuts: Path) -> None:
    metadata_by_id = {path.stem: read_book_metadata(path) for path in metadata}
    write_frame(novels, list_novels(read_manifest(manifest), metadata_by_id))
    write_frame(cuts, list_cuts(metadata_by_id))
