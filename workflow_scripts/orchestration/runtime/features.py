"""Load a method's features from the files that earlier jobs wrote."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from novel_topology.classification.batched import FeatureData
from novel_topology.classification.frequent_words import load_word_matrix
from novel_topology.corpus.manifest import CorpusManifest, read_manifest


@dataclass(frozen=True)
class StoredFeatures:
    """A file for each field of `FeatureData` that the method uses, with a row for each novel."""

    manifest: Path
    needs: list[str]
    distances: Path | None = None
    signatures: Path | None = None
    words: Path | None = None
    reference: Path | None = None

    def load_scored(self, authors: Collection[str] = ()) -> tuple[CorpusManifest, FeatureData]:
        """Load the novels that the method scores or attributes, or only those by `authors`."""
        corpus = read_manifest(self.manifest)
        selection = corpus.select_scored(self.needs)
        if authors:
            novels = [novel for novel in selection.novels if novel.author in authors]
            selection = replace(selection, novels=novels)
        return selection, self._load_rows(corpus, selection)

    def load_measurable(self) -> tuple[CorpusManifest, FeatureData]:
        """Load all novels that have what the method needs, whether or not they are scored."""
        corpus = read_manifest(self.manifest)
        selection = corpus.select_measurable(self.needs)
        return selection, self._load_rows(corpus, selection)

    def _load_rows(self, corpus: CorpusManifest, selection: CorpusManifest) -> FeatureData:
        if not selection.novels:
            return FeatureData()
        # Unlike a mask, a slice does not copy a memory-mapped matrix.
        rows = slice(None) if selection.ids == corpus.ids else np.isin(corpus.ids, selection.ids)
        return FeatureData(
            np.load(self.distances, mmap_mode="r")[rows][:, rows] if self.distances else None,
            np.load(self.signatures, mmap_mode="r")[rows] if self.signatures else None,
            load_word_matrix(self.words)[rows] if self.words else None,
            np.load(self.reference) if self.reference else None,
        )
