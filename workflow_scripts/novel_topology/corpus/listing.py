"""Build the tables that show what was read: novels.tsv, cuts.tsv and casts.tsv."""

from collections.abc import Iterable, Mapping

import pandas as pd

from novel_topology.characters.cast import Cast
from novel_topology.corpus.manifest import CorpusManifest
from novel_topology.corpus.metadata import BookMetadata

_CUT_COLUMNS = ["novel", "kind", "words", "excerpt"]
_CAST_COLUMNS = ["novel", "rank", "name", "mentions", "in_cast", "contexts", "forms"]


def list_novels(manifest: CorpusManifest, metadata: Mapping[str, BookMetadata]) -> pd.DataFrame:
    """Return one row for each novel, sorted by id. `metadata` is keyed by novel id."""
    rows = [
        {
            "novel": novel.id,
            "author": novel.author,
            "title": novel.title,
            "source": novel.source,
            "names": novel.character_count,
            "tokens": metadata[novel.id].tokens,
            "sha256": metadata[novel.id].sha256,
            "left_out": novel.exclusion_reason,
            "work": novel.work,
            "language": novel.language,
            "no_cast": novel.no_cast,
            "no_words": novel.no_words,
            "no_marks": novel.no_marks,
            "group": novel.group,
        }
        for novel in manifest.novels
    ]
    return pd.DataFrame(rows, dtype=object).sort_values("novel")


def list_cuts(metadata: Mapping[str, BookMetadata]) -> pd.DataFrame:
    """Return one row for each novel and each category of text that cleaning removed."""
    rows = [(novel_id, *cut) for novel_id in metadata for cut in metadata[novel_id].cuts]
    return pd.DataFrame(rows, columns=_CUT_COLUMNS)


def list_casts(novels: Iterable[tuple[str, Cast, BookMetadata]], top: int) -> pd.DataFrame:
    """Return one row for each character. The first `top` of each novel are `in_cast`."""
    rows = [
        {
            "novel": novel_id,
            "rank": rank,
            "name": character.name,
            "mentions": len(character.positions),
            "in_cast": "yes" if rank <= top else "no",
            "contexts": " | ".join(metadata.contexts.get(character.name, [])),
            "forms": character.format_forms(),
        }
        for novel_id, characters, metadata in novels
        for rank, character in enumerate(characters, start=1)
    ]
    return pd.DataFrame(rows, columns=_CAST_COLUMNS)
