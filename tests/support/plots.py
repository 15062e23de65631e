"""Small input tables for the plots, and accessors for what an Axes shows."""

import numpy as np
import pandas as pd

from support.reports import make_score_row

# Matplotlib raises an error if it parses this as mathtext.
INVALID_MATHTEXT = "_$x^$"

PAIRS = pd.DataFrame(
    [
        ("Émile", INVALID_MATHTEXT, 90, 4, 6),
        ("Ann", "Émile", 60, 5, 4),
        ("Ann", INVALID_MATHTEXT, 30, 5, 6),
    ],
    columns=["author_a", "author_b", "accuracy", "novels_a", "novels_b"],
)
CONFUSION = pd.DataFrame(
    {"author": ["Ann", INVALID_MATHTEXT], "Ann": [70, 10], INVALID_MATHTEXT: [30, 90]}
)
NOVELS = pd.DataFrame(
    {
        "novel": list("abcd"),
        "author": ["Ann", "Ann", INVALID_MATHTEXT, None],
        "title": [1984, "B", INVALID_MATHTEXT, "D"],
    }
)
_COORDINATES = np.array([0.0, 1, 5, 12])
DISTANCES = pd.DataFrame(abs(_COORDINATES - _COORDINATES[:, None]), list("abcd"), list("abcd"))
COMPARISON = pd.DataFrame(
    {"method": method} | make_score_row(accuracy)
    for method, accuracy in (("r2018", 99), (INVALID_MATHTEXT, 70), ("delta", 90))
)
_CHANGE = {"against": "first", "change": -3.5, "change_low": -8, "change_high": 1}
LADDER = pd.DataFrame(
    [
        {"step": "first"} | make_score_row(76.9),
        {"step": INVALID_MATHTEXT} | make_score_row(73.4) | _CHANGE,
    ]
)
ABLATION = LADDER.rename(columns={"step": "variant"})
# The settings a and b affect r2018, only a affects counts, and c is constant.
GRID = pd.DataFrame(
    {"method": method, "description": "", "a": a, "b": b, "c": 1}
    | make_score_row(a + b if method == "r2018" else a)
    for method in ("r2018", "counts")
    for a in (60, 70)
    for b in (0.5, 2)
)
BARS = pd.DataFrame(
    [
        ("a", "Ann", INVALID_MATHTEXT, 0, 0, 1),
        ("a", "Ann", INVALID_MATHTEXT, 1, 1, 4),
        ("b", INVALID_MATHTEXT, "B", 0, 0, 4),
    ],
    columns=["novel", "author", "title", "dimension", "birth", "death"],
)
DIAGRAM = [[(0, 1), (0, np.inf)], [(2, 3)], []]


def get_row_labels(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def get_row_positions(ax):
    return dict(zip(get_row_labels(ax), ax.get_yticks(), strict=True))
