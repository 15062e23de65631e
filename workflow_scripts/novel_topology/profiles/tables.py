"""Convert profiles and signatures to the tables that the workflow publishes."""

from collections.abc import Iterable

import pandas as pd

from novel_topology.corpus.manifest import CorpusManifest
from novel_topology.profiles.descriptions import DECIMALS
from novel_topology.profiles.traits import TRAIT_COLUMNS, Profile
from novel_topology.signatures.extraction import get_feature_names
from novel_topology.signatures.registry import SignatureParams
from novel_topology.types import Floats

_SIGNATURE_DECIMALS = 6


def build_trait_table(profile: Profile) -> pd.DataFrame:
    """Return one row for each measure, whose cells are only numbers and strings."""
    traits = profile.traits
    table = traits.round(DECIMALS).assign(
        p=[float(f"{p_value:.3g}") for p_value in traits["p"]],
        distinct=["yes" if is_distinct else "no" for is_distinct in traits["distinct"]],
        alike=["; ".join(groups) for groups in traits["alike"]],
    )
    return table.reset_index()


def build_profile_table(profiles: Iterable[Profile]) -> pd.DataFrame:
    """Return the rows of profiles.tsv: one for each profile and measure."""
    rows = [
        (profile.group, profile.language, *row)
        for profile in profiles
        for row in build_trait_table(profile).itertuples(index=False)
    ]
    return pd.DataFrame(rows, columns=["group", "language", *TRAIT_COLUMNS])


def build_signature_table(
    signatures: Floats, manifest: CorpusManifest, params: SignatureParams
) -> pd.DataFrame:
    """Label `signatures`, which has a row for each novel of `manifest`, by novel and feature.

    Novels that lack an input of the feature set are dropped.
    """
    novel_rows = [(novel.id, novel.author, novel.title) for novel in manifest.novels]
    novels = pd.DataFrame(novel_rows, columns=["novel", "author", "title"])
    values = pd.DataFrame(signatures.round(_SIGNATURE_DECIMALS), columns=get_feature_names(params))
    table = novels.join(values)
    measurable_ids = manifest.select_measurable(params.feature_set.needs).ids
    return table[table["novel"].isin(measurable_ids)]
