"""The settings and versions with which a run was made."""

import sys
from collections.abc import Mapping, Sequence
from importlib import metadata
from typing import NamedTuple

from novel_topology.characters.corrections import Corrections
from novel_topology.settings import CrossValidation

_REPORTED_PACKAGES = ("numpy", "scipy", "pandas", "scikit-learn", "gudhi", "matplotlib")


class RunDescription(NamedTuple):
    """What the report needs to know about a run, apart from its tables.

    Attributes
    ----------
    corpus : str
    cv : CrossValidation
    permutations, cast_size : int
        The settings `statistics.permutations` and `characters.top`.
    entity : str
        The setting `ner.entity`.
    settings : mapping of str to object
        Every setting to list, by its dotted name. Of an absolute path only the last component is
        shown.
    notes : sequence of str
        Additional caveats.
    corrections : mapping of str to Corrections
        The corrections to the casts, by novel id.
    version : str
        The version of novel-topology.
    """

    corpus: str
    cv: CrossValidation
    permutations: int
    cast_size: int
    entity: str
    settings: Mapping[str, object]
    notes: Sequence[str]
    corrections: Mapping[str, Corrections]
    version: str


def get_versions(run: RunDescription) -> dict[str, str]:
    """Return the versions of the project, Python and the scientific packages, or "" if absent."""
    python_version = f"{sys.version_info.major}.{sys.version_info.minor}"
    versions = {"novel-topology": run.version, "Python": python_version}
    for name in _REPORTED_PACKAGES:
        distributions = metadata.distributions(name=name)
        versions[name] = next((distribution.version for distribution in distributions), "")
    return versions
