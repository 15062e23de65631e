"""Skip a test whose data or programs are missing."""

import os

import pytest


def require(available, reason):
    """Skip where something is missing, but fail in CI, where every test must run."""
    if not available:
        (pytest.fail if os.environ.get("NOVEL_TOPOLOGY_NO_SKIP") else pytest.skip)(reason)
