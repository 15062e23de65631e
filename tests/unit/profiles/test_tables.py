import pandas as pd
import pytest

import novel_topology as nt
from novel_topology.corpus.manifest import CorpusManifest, ManifestEntry
from novel_topology.methods import METHODS, build_pipeline_spec
from novel_topology.profiles.tables import build_profile_table, build_signature_table
from support.profiles import make_random_book


def test_build_profile_table_without_profiles_is_empty():
    assert build_profile_table([]).empty


@pytest.mark.parametrize(
    ("method", "step_count", "expected_column"),
    [
        ("rhythm", 2, "handover_2.8"),
        ("counts", 2, "mentions_of_character_4"),
        ("cadence", 1, "sentences_in_narration_16"),
    ],
)
def test_build_signature_table_matches_pipeline_output_of_measurable_novels(
    method, step_count, expected_column
):
    books = pd.Series([make_random_book(seed) for seed in range(2)], index=["x", "y"])
    settings = nt.Settings().changed({"characters.top": 4})
    transformer = nt.make_method(method, settings)[:step_count]
    signatures = transformer.fit_transform(books)
    frame = transformer.set_output(transform="pandas").fit_transform(books)
    assert expected_column in frame
    assert frame.columns.is_unique
    assert list(frame.index) == ["x", "y"]
    assert list(frame.columns) == list(transformer.get_feature_names_out())

    unmeasurable = ManifestEntry("y", "A", "Y", missing_inputs=["cast", "marks"])
    manifest = CorpusManifest([ManifestEntry("x", "A", "X"), unmeasurable])
    params = build_pipeline_spec(METHODS[method], settings).signature
    table = build_signature_table(signatures, manifest, params).set_index("novel")
    assert list(table.index) == ["x"]
    assert table[frame.columns].to_numpy() == pytest.approx(frame.to_numpy()[:1], abs=1e-6)
