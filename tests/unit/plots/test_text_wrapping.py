"""Names are wrapped without loss."""

import pytest

from novel_topology.plots.text_wrapping import estimate_text_width, wrap_text

NAMES = [
    "Rodion Romanovitch Raskolnikov",
    "W" * 40,
    "亞歷山大德羅芙娜普莉赫麗婭夫人",
    "=cmd",
    "</template><img src=x>",
    "MADAME DE MAUMONT-MOMMSEN",
    "Пульхерия Александровна",
    "a",
    "--",
    "Jean-Luc  de la Tour ",
]


@pytest.mark.parametrize("name", NAMES)
def test_wrap_text_keeps_every_character_within_width(name):
    lines = wrap_text(name, 8)
    assert "".join(lines) == name
    assert all(estimate_text_width(line.rstrip()) <= 8 for line in lines)
