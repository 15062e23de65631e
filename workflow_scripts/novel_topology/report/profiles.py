"""Two sections of the page: each author's profile, and a comparison of two novels or authors."""

import json
from collections.abc import Collection

import pandas as pd
from markupsafe import Markup

from novel_topology.plots.styles import UNKNOWN_AUTHOR_LABEL, sort_authors
from novel_topology.profiles.descriptions import DECIMALS, format_range
from novel_topology.profiles.measures import CURVES, LENGTH_COLUMNS, MEASURES, compute_axis_limit
from novel_topology.profiles.tables import build_trait_table
from novel_topology.profiles.traits import MIN_CONCORDANCE, Profile
from novel_topology.report.attachments import attach_frame
from novel_topology.report.rendering import render_template

# With more figures, browsers would be slow to open the page.
_MAX_PROFILE_FIGURES = 200
_CURVE_DECIMALS = 2


def render_profile_sections(
    measures: pd.DataFrame, profiles: Collection[Profile], *, noun: str, confidence: float
) -> Markup:
    """Render the sections `#profiles` and `#compare`. A section without data is omitted.

    Parameters
    ----------
    measures : DataFrame
        The result of `measure_books(..., lengths=True)`, indexed by `novel`, with a column `group`.
    profiles : collection of Profile
        The profiles of those groups.
    noun : str
        The word for one group, such as "author".
    confidence : float
        The level with which the profiles were found, between 0 and 1.

    Returns
    -------
    Markup
    """
    nonempty_profiles = [profile for profile in profiles if len(profile.traits)]
    largest_first = sorted(nonempty_profiles, key=lambda profile: -len(profile.values))
    plotted_profiles = largest_first[:_MAX_PROFILE_FIGURES]
    comparable = measures[measures[list(MEASURES)].notna().any(axis=1)]
    html = render_template(
        "profiles.html",
        profiles=profiles if nonempty_profiles else [],
        trait_tables={profile.name: build_trait_table(profile) for profile in plotted_profiles},
        value_tables={
            profile.name: _build_value_table(profile, measures) for profile in plotted_profiles
        },
        comparison_json=_format_comparison_json(comparable, noun) if len(comparable) > 1 else "",
        measures=MEASURES,
        group_noun=noun,
        confidence=confidence,
        min_concordance=MIN_CONCORDANCE,
        attach_frame=attach_frame,
        format_range=format_range,
    )
    return Markup(html)


def _build_value_table(profile: Profile, measures: pd.DataFrame) -> pd.DataFrame:
    """Return the points of a profile's figure. A work is labelled with its first book's title."""
    labels = profile.values.index
    if profile.unit == "work":
        first_books = measures[measures["group"] == profile.group].drop_duplicates("work")
        titles = dict(zip(first_books["work"], first_books["title"], strict=True))
        labels = pd.Index([titles.get(work, work) for work in labels], name="work")
    return profile.values.round(DECIMALS).set_axis(labels).reset_index()


def _format_comparison_json(measures: pd.DataFrame, noun: str) -> str:
    """Return the input of comparison.js, whose size is linear in the number of books."""
    measure_names = [name for name in MEASURES if measures[name].notna().any()]
    curve_names = [name for name in CURVES if measures[LENGTH_COLUMNS[name][0]].notna().any()]
    decimals = dict.fromkeys(measure_names, DECIMALS)
    for name in curve_names:
        decimals |= dict.fromkeys(LENGTH_COLUMNS[name], _CURVE_DECIMALS)
    columns = list(decimals)
    rows = measures[columns].round(decimals).to_numpy(dtype=object, na_value=None).tolist()
    books = measures[["title", "author", "group", "language"]].reset_index().to_dict("records")
    data = {
        "groupNoun": noun,
        "unknownAuthorLabel": UNKNOWN_AUTHOR_LABEL,
        "authors": sort_authors(measures["author"]),
        "groups": sort_authors(measures["group"]) if noun != "author" else [],
        "columns": columns,
        "measures": [
            {
                "name": name,
                "label": MEASURES[name].label,
                "suffix": MEASURES[name].sign,
                "axisLimit": compute_axis_limit(measures[name]),
            }
            for name in measure_names
        ],
        "curves": [
            {"name": name, "label": CURVES[name].label, "columns": LENGTH_COLUMNS[name]}
            for name in curve_names
        ],
        "books": [book | {"values": row} for book, row in zip(books, rows, strict=True)],
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
