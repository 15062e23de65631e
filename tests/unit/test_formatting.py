"""Numbers, lists and labels as sentences show them."""

import pytest

from novel_topology.formatting import format_list, format_percent, truncate_text


@pytest.mark.parametrize(
    ("percent", "expected"), [(99.96, "99.96"), (100, "100.0"), (76.86, "76.9"), (-2.2, "−2.2")]
)
def test_format_percent_never_rounds_up_to_100(percent, expected):
    assert format_percent(percent) == expected


@pytest.mark.parametrize(
    ("items", "expected"), [("a", "a"), ("ab", "a and b"), ("abcde", "a, b and 3 more")]
)
def test_format_list_counts_items_beyond_limit(items, expected):
    assert format_list(items, max_items=3) == expected


def test_truncate_text_replaces_control_characters():
    assert truncate_text("a\x01b\nlong title", 7) == "a b lo…"
