import pytest

from novel_topology.preprocessing.reading import read_novel
from support.book_files import FILLER, make_xhtml, write_file


@pytest.mark.parametrize("name", ["a.html", "a.HTM", "a.xhtml", "a.xml"])
def test_read_html_removes_marked_paratext(tmp_path, name):
    body = (
        '<script>var x;</script><section role="doc-preface"><p>I knew her well.</p></section>'
        '<p><img alt="Z"/>oë met M<sup>me</sup> <i>Ro</i>che<sup>1</sup> by\nthe '
        '<span class="pagenum">p. 4</span>quay<a role="doc-noteref">a</a>.<!-- sic --></p>'
        '<div class="footnote"><p>It was rebuilt later.</p></div>'
        f"<figure><figcaption>The quay</figcaption></figure><p>{FILLER}</p>"
    )
    book = read_novel(write_file(tmp_path, name, make_xhtml(body)))
    assert book.text == f"Zoë met Mme Roche by the quay.\n{FILLER}\n"
    removed_words = {category: word_count for category, word_count, _ in book.cuts}
    assert {"preface": 4, "notes": 4, "illustrations": 2}.items() <= removed_words.items()


def test_read_html_with_deeply_nested_unclosed_tags_reads_to_the_end(tmp_path):
    html = "<div><font>The boats came in." * 3000 + "<p>Zoë went home."
    text = read_novel(write_file(tmp_path, "a.html", html)).text
    assert text == "The boats came in.\n" * 3000 + "Zoë went home.\n"


@pytest.mark.parametrize(
    "template",
    [
        "<span class='pagenum'>3<p>{}</p>",
        "<p><span class='pagenum'>[Pg 3] {}</p>",
        "<div class='footnote'><p>A kind of net.</p><p>{}</p>",
        "<span class='caption'>The quay<p>{}</p>",
    ],
)
def test_read_html_with_unclosed_paratext_element_keeps_following_story(tmp_path, template):
    body = f"<p>{FILLER}</p>{template.format(FILLER)}<p>Zoë went home.</p>"
    text = read_novel(write_file(tmp_path, "a.html", make_xhtml(body))).text
    assert text == f"{FILLER}\n{FILLER}\nZoë went home.\n"
