"""Rule `fetch_model`: store the tagger and its provenance."""

from pathlib import Path

from novel_topology.ner.installation import require_tagger
from novel_topology.ner.model import fetch_model


def main(*, model: str, revision: str, tagger: Path, provenance: Path) -> None:
    require_tagger()
    fetch_model(model, revision, tagger, provenance)
