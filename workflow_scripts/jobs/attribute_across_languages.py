"""Rule `across_languages`: write languages.tsv and languages_novels.tsv."""

from pathlib import Path

import pandas as pd

from novel_topology.classification.params import ModelParams
from novel_topology.evaluation.across_languages import (
    BOOK_COLUMNS,
    attribute_across_languages,
    score_across_languages,
)
from novel_topology.frames import write_frame
from orchestration.runtime.features import StoredFeatures


def main(
    *,
    models: dict[str, ModelParams],
    features: dict[str, StoredFeatures] | None = None,
    confidence: float,
    scores: Path,
    novels: Path,
) -> None:
    tables = {}
    for name, stored in (features or {}).items():
        manifest, data = stored.load_scored()
        tables[name] = attribute_across_languages(manifest.novels, data, models[name])
    rows = [(name, *row) for name, table in tables.items() for row in table.to_numpy()]
    write_frame(scores, score_across_languages(tables, confidence))
    write_frame(novels, pd.DataFrame(rows, columns=["method", *BOOK_COLUMNS]))
