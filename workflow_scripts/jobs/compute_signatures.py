"""Rule `signatures`: one feature set for every novel of a corpus."""

from pathlib import Path

import numpy as np

from novel_topology.corpus.manifest import read_manifest
from novel_topology.progress import track_progress
from novel_topology.signatures.extraction import compute_signatures
from novel_topology.signatures.registry import SignatureParams
from orchestration.runtime.books import StoredBooks


def main(*, books: StoredBooks, manifest: Path, params: SignatureParams, signatures: Path) -> None:
    novel_ids = track_progress(read_manifest(manifest).ids, "Novels")
    np.save(signatures, compute_signatures(books.iter_books(novel_ids), params))
