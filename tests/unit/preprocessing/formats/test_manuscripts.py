import zipfile

import pytest

from novel_topology.preprocessing.reading import read_novel
from support.book_files import FILLER, write_file

WORD_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.mark.parametrize("name", ["a.md", "a.Markdown"])
@pytest.mark.parametrize("separator", ["\n", "\n\n"])
def test_read_markdown_removes_syntax_and_paratext(tmp_path, name, separator):
    source = (
        "---\ntitle: The Quay\n---\n# The Quay\n## Contents\n- [Chapter 1](#one)\n- Chapter 2\n"
        "## Chapter 1\n"
        "**Zoë** met [Tom](tom.html)[^a] at noon.^[Or so.]<!-- check -->![A boat](boat.png)"
        f"{separator}    {FILLER}{separator}{FILLER}\n\n[^a]: Her cousin.\n"
    )
    expected = f"Chapter 1\nZoë met Tom at noon.\n{FILLER}\n{FILLER}\n"
    assert read_novel(write_file(tmp_path, name, source)).text == expected


def make_run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_read_docx_accepts_tracked_changes_and_removes_paratext(tmp_path):
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="T"/></w:pPr>{make_run("It is in the contents.")}</w:p>'
        f"<w:p>{make_run('Zo')}{make_run('ë met ')}"
        "<w:del><w:r><w:delText>Ann</w:delText></w:r></w:del>"
        f"<w:moveFrom>{make_run('at noon ')}</w:moveFrom><w:ins>{make_run('Tom')}</w:ins>"
        '<w:r><w:footnoteReference w:id="1"/><w:commentReference w:id="1"/></w:r>'
        f"<w:moveTo>{make_run(' at noon')}</w:moveTo>{make_run('.')}</w:p>"
        f"<w:p>{make_run(FILLER)}</w:p>"
    )
    parts = {
        "document": f"<w:body>{body}</w:body>",
        "styles": '<w:style w:type="paragraph" w:styleId="T"><w:name w:val="toc 1"/></w:style>',
        "footnotes": f'<w:footnote w:id="1"><w:p>{make_run("He is a cousin.")}</w:p></w:footnote>',
        "comments": f'<w:comment w:id="1"><w:p>{make_run("Is this too soon?")}</w:p></w:comment>',
        "header1": f"<w:p>{make_run('This is a draft.')}</w:p>",
    }
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as docx:
        for name, xml in parts.items():
            docx.writestr(f"word/{name}.xml", f"<w:{name} {WORD_NAMESPACE}>{xml}</w:{name}>")
    assert read_novel(tmp_path / "a.docx").text == f"Zoë met Tom at noon.\n{FILLER}\n"
