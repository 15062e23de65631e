"""The shipped NER results, word counts and marks, which are stored in one archive per book."""

import io
import lzma
import tarfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from novel_topology.corpus.builtin import RESOURCES
from novel_topology.corpus.metadata import read_book_metadata
from novel_topology.corpus.novel import Novel
from novel_topology.io.tables import format_json, read_json
from novel_topology.settings import Ner

_ARCHIVE_DIRECTORY = RESOURCES / "precomputed"
_LZMA_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 0}]


def build_archive_manifest(novels: Iterable[Novel], ner: Ner) -> dict[str, Any]:
    """Return every input that determines the archives' content, apart from the code."""
    books = {novel.ebook: _get_book_inputs(novel) for novel in novels if novel.download}
    return {"ner": asdict(ner), "books": books}


def find_usable_archives(novels: Sequence[Novel], ner: Ner) -> dict[str, Path]:
    """Return, by novel id, the archives built from the same file, story bounds and `ner`."""
    manifest = _load_archive_manifest()
    if asdict(ner) != manifest["ner"]:
        return {}
    return {
        novel.id: _ARCHIVE_DIRECTORY / f"{novel.ebook}.tar.xz"
        for novel in novels
        if novel.download and manifest["books"].get(novel.ebook) == _get_book_inputs(novel)
    }


def _get_book_inputs(novel: Novel) -> dict[str, str]:
    assert novel.download
    return {"sha256": novel.download.sha256, "start": novel.start, "end": novel.end}


@cache
def _load_archive_manifest() -> Any:
    return read_json(_ARCHIVE_DIRECTORY / "manifest.json")


def pack_archive(
    archive: Path, *, mentions: Path, metadata: Path, words: Path, marks: Path
) -> None:
    """Pack one book's files reproducibly. `unpack_archive` is the inverse."""
    book_metadata = replace(read_book_metadata(metadata), route="precomputed")
    members = {
        "mentions": mentions.read_bytes(),
        "record": format_json(book_metadata).encode(),
        "words": words.read_bytes(),
        "marks": marks.read_bytes(),
    }
    with (
        lzma.open(archive, "wb", filters=_LZMA_FILTERS) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as tar,
    ):
        for name, content in members.items():
            # A default header has no date or owner, so the same content gives the same bytes.
            header = tarfile.TarInfo(name)
            header.size = len(content)
            tar.addfile(header, io.BytesIO(content))
