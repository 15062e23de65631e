"""The layout and the attached data of a novel's entry, in Chromium."""

import csv
import io

import networkx as nx
import pytest

from novel_topology.report.rendering import render_template
from support.browser import PHONE_WIDTH, create_page, get_scroll_width, get_texts
from support.casts import make_random_cast
from support.reports import CAST_FIGURES, render_entry

UNUSUAL_NAMES = [
    "Rodion Romanovitch Raskolnikov",
    "W" * 40,
    "亞歷山大德羅芙娜普莉赫麗婭夫人",
    "=cmd",
    "</template><img src=x>",
    "MADAME DE MAUMONT-MOMMSEN",
    "Пульхерия Александровна",
]
FIND_CLIPPED_OR_OVERLAPPING_LABELS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const bounds = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")].map(t => [t, t.getBoundingClientRect()]);
    const isClipped = a => a.left < bounds.left || a.right > bounds.right
        || a.top < bounds.top || a.bottom > bounds.bottom;
    const overlaps = (a, b) => a !== b && a.left < b.right && b.left < a.right
        && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    return labels.filter(([, a]) => isClipped(a) || labels.some(([, b]) => overlaps(a, b)))
        .map(([label]) => label.textContent);
})"""


@pytest.fixture(scope="module", params=[7, 30])
def names(request):
    extra_count = request.param - len(UNUSUAL_NAMES)
    return [*UNUSUAL_NAMES, *(f"Mrs. Neighbour {index}" for index in range(extra_count))]


@pytest.fixture(scope="module")
def page(browser, names):
    cast = make_random_cast(2, len(names), scenes=8 * len(names), names=names)
    with create_page(browser, PHONE_WIDTH) as page:
        head = render_template("head.html")
        page.set_content(f"<!doctype html>{head}<main>{render_entry(cast)}</main>")
        yield page


def test_entry_on_phone_has_no_clipped_or_overlapping_label(page, names):
    assert page.evaluate(FIND_CLIPPED_OR_OVERLAPPING_LABELS) == []
    assert get_scroll_width(page) <= PHONE_WIDTH
    assert set(names) <= set(get_texts(page, ".network text"))


def test_entry_has_one_svg_per_figure_and_no_id_or_injected_element(page):
    assert page.locator("figure [id], img").count() == 0
    svg_counts = page.eval_on_selector_all(
        "figure", "figures => figures.map(f => [f.dataset.file, f.querySelectorAll('svg').length])"
    )
    assert svg_counts == [[f"n_{figure}", 1] for figure in CAST_FIGURES]


def test_entry_attachments_are_complete_and_escape_formulas(page, names):
    attachments = dict(
        page.eval_on_selector_all(
            "figure template", "files => files.map(t => [t.dataset.file, t.content.textContent])"
        )
    )
    graph = nx.read_gexf(io.StringIO(attachments.pop("n_network.gexf")))
    tables = {
        file_name: list(csv.reader(io.StringIO(text), delimiter="\t"))
        for file_name, text in attachments.items()
    }
    assert set(graph) == set(names)
    assert list(tables) == [f"n_{figure}.tsv" for figure in CAST_FIGURES]
    assert len(tables["n_network.tsv"]) == 1 + len(graph.edges)
    for table in tables.values():
        assert len(table) > 1
        assert {len(row) for row in table} == {len(table[0])}
        assert not any(cell.startswith("=") for row in table for cell in row)
