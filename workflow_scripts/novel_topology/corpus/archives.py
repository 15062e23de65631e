"""Extract a shipped archive. A job for each novel imports this module, so keep it light."""

import tarfile
from pathlib import Path


def unpack_archive(
    archive: Path, *, mentions: Path, metadata: Path, words: Path, marks: Path
) -> None:
    """Write each member of an archive from `pack_archive` to its output path."""
    # The keys are the member names in the shipped archives.
    output_paths = {"mentions": mentions, "record": metadata, "words": words, "marks": marks}
    with tarfile.open(archive) as tar:
        for member in tar:
            if stream := tar.extractfile(member):
                output_paths[member.name].write_bytes(stream.read())
