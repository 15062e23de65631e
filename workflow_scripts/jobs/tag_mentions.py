"""Rule `tag_mentions`: write one book's mention table."""

from pathlib import Path

from novel_topology.characters.mentions import write_mentions
from novel_topology.corpus.metadata import TaggerProvenance, read_book_metadata
from novel_topology.errors import InputError
from novel_topology.io.tables import read_json, write_json
from novel_topology.ner.garbage_collection import pause_garbage_collection
from novel_topology.ner.installation import require_tagger
from novel_topology.settings import Ner
from orchestration.runtime.light_imports import defer_unused_imports


def main(
    *,
    text: Path,
    text_metadata: Path,
    tagger: Path,
    provenance: Path,
    ner: Ner,
    source: str,
    gpu: bool,
    mentions: Path,
    metadata: Path,
) -> None:
    book_metadata = read_book_metadata(text_metadata)
    if book_metadata.problem:
        raise InputError(f"{source}: {book_metadata.problem}")
    require_tagger()
    # The imports allocate a million permanent objects, which each full collection would scan.
    with pause_garbage_collection(freeze=True):
        with defer_unused_imports():
            from novel_topology.corpus.tagging import tag_book
            from novel_topology.ner.tagger import load_tagger
        loaded_tagger = load_tagger(tagger, gpu=gpu)
    rows = tag_book(text.read_text("utf-8"), book_metadata, loaded_tagger, ner)
    book_metadata.model = TaggerProvenance(**read_json(provenance))
    write_json(metadata, book_metadata)
    write_mentions(mentions, rows)
