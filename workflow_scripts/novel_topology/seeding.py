"""Random number generators whose streams do not depend on the order of jobs."""

import hashlib

import numpy as np


def make_rng(seed: int, *labels: str) -> np.random.Generator:
    """Return the generator for one purpose.

    Parameters
    ----------
    seed : int
        The setting `cv.seed`.
    *labels : str
        What the stream is used for. Changing a caller's labels changes published numbers.

    Returns
    -------
    numpy.random.Generator
    """
    digest = hashlib.sha256("\n".join(labels).encode()).digest()
    return np.random.default_rng([seed, int.from_bytes(digest)])
