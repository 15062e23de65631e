import pytest

from novel_topology.profiles.descriptions import format_range


@pytest.mark.parametrize(
    ("low", "high", "sign", "expected"),
    [(0.35, 90.5, "", "0.4 to 91"), (9.96, 10.4, "%", "10%"), (0, 2958, "", "0 to 2,958")],
)
def test_format_range_rounds_half_up_and_merges_equal_ends(low, high, sign, expected):
    assert format_range(low, high, sign) == expected
