"""Rule `unpack_precomputed`: extract one book's shipped NER results."""

from pathlib import Path

from novel_topology.corpus.archives import unpack_archive
from orchestration.runtime.context import user_logger


def main(*, archive: Path, mentions: Path, metadata: Path, words: Path, marks: Path) -> None:
    unpack_archive(archive, mentions=mentions, metadata=metadata, words=words, marks=marks)
    user_logger.info(
        "The precomputed mention table of %s is used. Set precomputed=false to tag it here.",
        mentions.stem,
    )
