"""Search, links, history, comparison and downloads, in Chromium."""

import io

import numpy as np
import pandas as pd
import pytest
from lxml import etree
from PIL import Image

from novel_topology.frames import read_frame
from novel_topology.profiles.descriptions import format_range
from novel_topology.profiles.measures import MEASURES, measure_books
from novel_topology.profiles.traits import find_profiles
from novel_topology.report.profiles import render_profile_sections
from novel_topology.report.verdicts import render_verdict_section
from novel_topology.verification.tables import TABLE_COLUMNS, Verdicts
from support.browser import (
    PHONE_WIDTH,
    create_page,
    download_file,
    expand_all_details,
    get_scroll_width,
    get_texts,
    open_report,
)
from support.profiles import make_random_book
from support.reports import make_distance_matrix, make_manifest_entry, make_results, write_report

TITLES = ["Emma", "St. Ronan's Well", "L’Œuvre", "Pot-Bouille", "=1+1", '<b>"A" & B</b>']
TITLES += ["紅樓夢", "Die Straße", "?", "Thérèse"]
AUTHORS = ["Jane Austen", "@Émile <i>Zola</i>"]
NAMES = ["Ann", "Bob", "=Cy", "<Di>", "Ed"]
MAP = "#figure-paper_map"
# This many novels at the start of TITLES have the same position on the map.
COINCIDENT_COUNT = 4
TITLE_INDEX_BY_QUERY = {
    "Emma Austen": 0,
    "austen, EMMA!": 0,
    "St Ronan": 1,
    "ronan’s st": 1,
    "Ronans": 1,
    "ronanʼs": 1,
    "l'oeuvre": 2,
    "potbouille": 3,
    "pot bouille emile": 3,
    "樓": 6,
    "strasse": 7,
    "?": 8,
    "therese": 9,
}
# A substring of the file stem of one figure of each design.
EXPORTED_FIGURES = ["standing", "x_passages", "map", "distances", "profile", "measures"]
EXPORTED_FIGURES += ["handover", "b2_network", "b2_circles"]


def make_verdicts():
    reason = "A long reason, which takes several lines on a phone. " * 3
    rows = {
        "verdicts": [
            (novel, "Mystery", "attributed", AUTHORS[1], 0.9, reason, "words", 9) for novel in "xy"
        ],
        "passages": [
            ("x", start, start + 9, author, 0.9, author, 1.0)
            for start, author in zip((0, 9), AUTHORS, strict=True)
        ],
        "candidates": [("x", 1, author, "words", 2, 0.5, 3.0, 40, 99, 1.0) for author in AUTHORS],
        "evidence": [],
        "usual_scores": [("x", rank, rank / 50, 2 + rank / 50) for rank in range(1, 100)],
    }
    return Verdicts(
        **{name: pd.DataFrame(rows[name], columns=TABLE_COLUMNS[name]) for name in rows}
    )


def make_distances_with_coincident_novels(novels):
    distances = make_distance_matrix(novels)
    indices = [*[0] * COINCIDENT_COUNT, *range(COINCIDENT_COUNT, len(novels))]
    values = distances.iloc[indices, indices].to_numpy()
    return pd.DataFrame(values, distances.index, distances.columns)


@pytest.fixture(scope="module")
def measures():
    """The last book has mentions but no text."""
    books = [
        make_random_book(index, title, AUTHORS[index % 2], text=title != TITLES[-1])
        for index, title in enumerate(TITLES)
    ]
    novel_ids = pd.Index([f"b{index}" for index in range(len(books))], name="novel")
    table = measure_books(pd.Series(books, novel_ids), lengths=True)
    return table.assign(group=table["author"])


@pytest.fixture(scope="module")
def report_path(tmp_path_factory, measures):
    directory = tmp_path_factory.mktemp("navigation")
    entries = [
        make_manifest_entry(f"b{index}", AUTHORS[index % 2], title)
        for index, title in enumerate(TITLES)
    ]
    results = make_results(
        directory, entries, {"paper": 70}, make_distances=make_distances_with_coincident_novels
    )
    profiles = find_profiles(measures).values()
    return write_report(
        directory,
        results,
        character_names=NAMES,
        verdict_section=render_verdict_section(make_verdicts()),
        profile_sections=render_profile_sections(
            measures, profiles, noun="author", confidence=0.95
        ),
    )


def locate_dot(page, index):
    return page.locator(f"{MAP} .dot[*|href='#novel-b{index}']")


def click_center(page, element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def get_top(page, selector):
    return page.locator(selector).bounding_box()["y"]


def move_in_history(page, delta):
    page.evaluate(
        """delta => new Promise(resolve => {
            addEventListener("popstate", resolve);
            history.go(delta);
        })""",
        delta,
    )


def take_screenshot(element):
    return Image.open(io.BytesIO(element.screenshot())).convert("RGB")


def downsample_image(image):
    """Average out the differences that come from subpixel positions."""
    return np.asarray(image.resize((12, 12)), dtype=float)


def test_back_after_layout_change_restores_map_position_and_focus(report_path, browser):
    with open_report(browser, report_path) as page:
        layout_changes = [
            lambda: page.evaluate("document.querySelector('#method-paper').open = false"),
            lambda: expand_all_details(page),
            page.reload,
        ]
        page.click("nav a[href='#methods']")
        for index, change_layout in enumerate(layout_changes):
            # The second and third clicks are on a link to the current URL.
            page.evaluate(f"scrollBy(0, {get_top(page, MAP) - 90 - 20 * index})")
            expected_top = get_top(page, MAP)
            page.fill(f"{MAP} input", "emma")
            page.click(f"{MAP} .match")
            assert 0 < get_top(page, "#novel-b0") < 400
            change_layout()
            move_in_history(page, -1)
            assert get_top(page, MAP) == pytest.approx(expected_top, abs=1)
            assert page.locator(f"{MAP} .dot:focus title").text_content().startswith("Emma")
            move_in_history(page, 1)
            assert 0 < get_top(page, "#novel-b0") < 400


def test_pointer_reaches_every_dot_including_overlapped_ones(report_path, browser):
    with open_report(browser, report_path, PHONE_WIDTH) as page:
        for index, title in enumerate(TITLES):
            click_center(page, locate_dot(page, index))
            choices = page.locator(f"{MAP} .choices:visible a")
            if index < COINCIDENT_COUNT:
                assert choices.count() >= COINCIDENT_COUNT
            if choices.count():
                choices.filter(has_text=title).click()
            assert page.url.endswith(f"#novel-b{index}")
            page.mouse.click(1, 400)
            move_in_history(page, -1)


def test_escape_closes_list_of_overlapping_dots_and_focuses_one(report_path, browser):
    with open_report(browser, report_path) as page:
        click_center(page, locate_dot(page, 0))
        assert page.locator(f"{MAP} .choices").is_visible()
        page.keyboard.press("Escape")
        assert page.locator(f"{MAP} .choices").is_hidden()
        assert page.locator(f"{MAP} .dot:focus").count() == 1


def test_keyboard_reaches_every_dot(report_path, browser):
    with open_report(browser, report_path) as page:
        page.focus(f"{MAP} input")
        page.keyboard.press("Tab")
        labels = set()
        for _ in TITLES:
            labels |= set(get_texts(page, f"{MAP} .overlay text"))
            page.keyboard.press("ArrowRight")
        assert labels == {f"{title} ({AUTHORS[index % 2]})" for index, title in enumerate(TITLES)}
        page.fill(f"{MAP} input", "ronan")
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        assert page.locator("#novel-b1[open] > summary:focus").count() == 1


def test_searches_ignore_word_order_case_accents_and_punctuation(report_path, browser):
    with open_report(browser, report_path) as page:
        for query, index in TITLE_INDEX_BY_QUERY.items():
            page.fill("#search", query)
            assert get_texts(page, ".novel:visible > summary cite") == [TITLES[index]]
            page.fill(f"{MAP} input", query)
            match_box = page.locator(f"{MAP} .match").bounding_box()
            assert match_box == locate_dot(page, index).bounding_box()
        for container in ("#novels", MAP):
            page.fill(f"{container} input[type=search]", "Emma <Zola>")
            statuses = get_texts(page, f"{container} [role=status]")
            assert "No novel matches “Emma <Zola>”." in statuses
        assert page.locator(".match, .novel:visible").count() == 0


def test_downloads_match_displayed_figures_and_their_tables(report_path, browser, tmp_path):
    with open_report(browser, report_path) as page, create_page(browser) as viewer:
        page.add_style_tag(content="nav { position: static }")
        page.click("#novel-b2 > summary")
        page.wait_for_selector("#novel-b2 .compare-link")
        assert page.locator("figure:visible").count() > 16
        for suffix in (".svg", ".tsv"):
            assert not page.locator(f"figure:not(:has(button[value$='{suffix}'])):visible").count()

        for substring in EXPORTED_FIGURES:
            figure = page.locator(f"figure[data-file*={substring}]:visible").first
            stem = figure.get_attribute("data-file")
            svg_path = tmp_path / f"{stem}.svg"
            download_file(page, svg_path.name).copy(svg_path)
            viewer.goto(svg_path.as_uri())
            displayed = take_screenshot(figure.locator("svg").first)
            exported = take_screenshot(viewer.locator(":root"))
            assert displayed.size == pytest.approx(exported.size, abs=2), stem
            error = np.abs(downsample_image(displayed) - downsample_image(exported)).mean()
            darkness = (255 - downsample_image(displayed)).mean()
            assert error < 0.2 * darkness, stem

        table_path = report_path.with_name("figures") / "paper_map.tsv"
        assert download_file(page, table_path.name).read_bytes() == table_path.read_bytes()
        assert "'@Émile" in download_file(page, "x_passages.tsv").read_text("utf-8")
        page.fill(f"{MAP} input", "emma")
        assert not etree.parse(download_file(page, "paper_map.svg")).xpath("//*[@class='overlay']")


def test_comparison_follows_selection_links_and_reload(report_path, browser, measures):
    def get_ranges(measure_name):
        return get_texts(page, f"#compare [data-measure={measure_name}] .value")

    with open_report(browser, report_path) as page:
        for name, measure in MEASURES.items():
            expected = [
                format_range(values.min(), values.max(), measure.sign)
                for _, values in measures.groupby("author")[name]
            ]
            assert sorted(get_ranges(name)) == sorted(expected)
        page.click("#novel-b4 > summary")
        page.click("#novel-b4 .compare-link a")
        first, second = page.locator("#compare select").all()
        assert first.input_value() == "novel:b4"
        assert second.input_value().startswith("novel:")
        second.focus()
        page.keyboard.type("Th")
        page.reload()
        assert get_texts(page, "#compare [role=status] cite") == ["=1+1", "Thérèse"]
        assert get_ranges("sentence")[1] == "no value"


def test_comparison_of_two_novels_plots_and_exports_their_values(report_path, browser, measures):
    with open_report(browser, report_path) as page:
        first, second = page.locator("#compare select").all()
        first.select_option("novel:b4")
        second.select_option("novel:b5")
        for novel in ("b4", "b5"):
            original = page.inner_html(f"#novel-{novel} [data-figure=cast] > svg")
            assert page.inner_html(f"#compare [data-file={novel}_cast] > svg") == original

        axis_origin = 16
        paths = page.locator("#compare [data-measure=repeats] .dots").all()
        first_x, second_x = (float(path.get_attribute("d")[1:].split()[0]) for path in paths)
        expected_ratio = measures["repeats"]["b4"] / measures["repeats"]["b5"]
        ratio = (first_x - axis_origin) / (second_x - axis_origin)
        assert ratio == pytest.approx(expected_ratio, rel=0.01)

        file_name = page.get_attribute("#compare button[value$='measures.tsv']", "value")
        table_path = download_file(page, file_name)
        assert "\t'=1+1\t" in table_path.read_text("utf-8")
        table = read_frame(table_path).set_index("novel")
        assert list(table["title"]) == TITLES[4:6]
        expected = measures.loc[table.index, list(MEASURES)].to_numpy()
        assert table[list(MEASURES)].to_numpy() == pytest.approx(expected, abs=1e-4)
        assert page.locator("#compare cite *, #compare i, #profiles i").count() == 0


def test_verdicts_and_profiles_fit_phone_width(report_path, browser):
    with open_report(browser, report_path, PHONE_WIDTH) as page:
        expand_all_details(page)
        assert get_scroll_width(page) <= PHONE_WIDTH
        for selector in (".verdicts td", "#compare select", ".scales"):
            boxes = [element.bounding_box() for element in page.locator(selector).all()]
            assert max(box["x"] + box["width"] for box in boxes) <= PHONE_WIDTH


def test_page_without_javascript_is_readable_and_has_no_controls(report_path, browser):
    with browser.new_page(java_script_enabled=False, offline=True) as page:
        page.goto(report_path.as_uri())
        assert "too few to tell" in page.inner_text("#profiles")
        assert page.locator("#profiles .scales").first.is_visible()
        assert page.locator(":is(button, select, input[type=search]):visible").count() == 0
