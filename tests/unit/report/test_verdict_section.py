from lxml import html

from novel_topology.report.verdicts import render_verdict_section
from support.authors import generate_mixed_verdicts

MARKUP = "<b>$x^$</b>"


def test_render_verdict_section_shows_tables_and_escapes_markup():
    tables = generate_mixed_verdicts(MARKUP, "Second Author", title=MARKUP)
    page = html.fromstring(render_verdict_section(tables))
    assert page.findtext(".//h1/cite") == MARKUP
    assert f"more than one hand, {MARKUP} and Second Author" in page.find(".//h1").text_content()
    assert page.find(".//b") is None
    boundary = tables.passages["start"][tables.passages["author"] == "Second Author"].min()
    assert page.xpath("//svg[@class='author']/rect/@x") == ["0", str(boundary)]
    features = page.xpath("//table[@class='evidence']/tr/th/text()")
    assert features
    assert features == list(tables.evidence["feature"])
