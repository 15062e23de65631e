"""Rule `cadences`: the moments of the shipped reference, without the corpus's authors."""

from pathlib import Path

import numpy as np

from novel_topology.corpus.manifest import read_manifest
from novel_topology.signatures.reference import read_reference


def main(*, signatures: Path, manifest: Path, moments: Path) -> None:
    authors = [novel.author for novel in read_manifest(manifest).novels]
    known_signatures = np.load(signatures)[[bool(author) for author in authors]]
    np.save(moments, read_reference().exclude_authors(authors, known_signatures).estimate_moments())
