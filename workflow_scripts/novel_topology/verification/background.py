"""A background: other authors' books that scores are normalized against, and its file format."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from novel_topology.corpus.builtin import RESOURCES
from novel_topology.errors import InputError
from novel_topology.types import Floats
from novel_topology.verification.calibration import Calibration
from novel_topology.verification.feature_sets import (
    VERIFIER_FEATURE_SETS,
    TermFrequencies,
    VerifierFeatureSet,
    get_background_file,
)
from novel_topology.verification.scaling import FrequencyScaler, Samples, Scaler, WhiteningScaler

# Feature values are multiplied by this to fit the range of float16, which halves the file.
_STORAGE_SCALE = 4096


@dataclass(frozen=True, eq=False, repr=False)
class Background:
    """The features of other authors' books, and a calibration that was fitted to them.

    Attributes
    ----------
    feature_set : VerifierFeatureSet
    languages : list of str
        One language, or the two that it compares with each other.
    feature_names : list of str
        For term frequencies, the vocabulary in descending order of frequency.
    samples : Samples
        One row for each book.
    calibration : Calibration
    min_coverage : float
        For term frequencies, the minimum proportion of a text's terms in the vocabulary.
    whitening : ndarray of shape (n_features, n_features)
        For a signature, the inverse square root of the within-author covariance. Otherwise empty.
    """

    feature_set: VerifierFeatureSet
    languages: list[str]
    feature_names: list[str]
    samples: Samples
    calibration: Calibration
    min_coverage: float = 0.0
    whitening: Floats = field(default_factory=lambda: np.empty(0))

    @property
    def is_cross_language(self) -> bool:
        """Whether it compares a book with known books in another language."""
        return len(self.languages) > 1

    @cached_property
    def scaler(self) -> Scaler:
        """The standardization that is fitted to `samples`."""
        if isinstance(self.feature_set.source, TermFrequencies):
            return FrequencyScaler(self.samples)
        return WhiteningScaler(self.samples, self.whitening)

    @cached_property
    def z_scores(self) -> Floats:
        """The standardized `samples`."""
        return self.scaler.transform(self.samples.values, self.samples.lengths)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a NumPy archive that `read_background` reads. Its keys must never change."""
        arrays: dict[str, ArrayLike] = {
            "whitening": self.whitening.astype(np.float16),
            "books.values": (self.samples.values * _STORAGE_SCALE).astype(np.float16),
            "books.lengths": self.samples.lengths,
            "books.authors": self.samples.authors,
            "calibration.coefficients": self.calibration.coefficients,
            "calibration.lengths": self.calibration.lengths,
            "calibration.percentiles": self.calibration.percentiles,
            "basis": np.array(self.feature_set.name),
            "languages": np.array(self.languages),
            "features": np.array(self.feature_names),
            "coverage": np.array(self.min_coverage),
        }
        with Path(path).open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)

    def __repr__(self) -> str:
        return f"<Background: {len(set(self.samples.authors))} authors, {self.feature_set.name}>"


def read_background(path: str | PathLike[str]) -> Background:
    """Read the archive that `Background.save` wrote."""
    with np.load(path) as archive:
        feature_set_name = archive["basis"].item()
        if feature_set_name not in VERIFIER_FEATURE_SETS:
            raise InputError(
                f"{path}: the feature set is {feature_set_name!r}, and must be one of "
                f"{', '.join(VERIFIER_FEATURE_SETS)}. Rebuild it with make_background."
            )
        return Background(
            feature_set=VERIFIER_FEATURE_SETS[feature_set_name],
            languages=archive["languages"].tolist(),
            feature_names=archive["features"].tolist(),
            samples=Samples(
                values=archive["books.values"].astype(float) / _STORAGE_SCALE,
                lengths=archive["books.lengths"],
                authors=archive["books.authors"],
            ),
            calibration=Calibration(
                coefficients=archive["calibration.coefficients"],
                lengths=archive["calibration.lengths"],
                percentiles=archive["calibration.percentiles"],
            ),
            min_coverage=archive["coverage"].item(),
            whitening=archive["whitening"].astype(float),
        )


@cache
def load_shipped_background(name: str) -> Background:
    """Return the background with this key in `BACKGROUND_FILES`. It is read only once."""
    return read_background(RESOURCES / get_background_file(name))
