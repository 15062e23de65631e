import pytest

from novel_topology.preprocessing.reading import read_novel
from support.book_files import FILLER, make_tei, write_file


def test_read_xml_removes_marked_paratext(tmp_path):
    text = (
        "<front><div><p>I knew her well.</p></div><div type='prologue'><p>It was wet.</p></div>"
        "</front><body><p>&who; met <choice><sic>Rohce</sic><corr>Roche</corr></choice> by the "
        "har-\n<lb break='no'/>bour<note><p>Since rebuilt.</p></note> wall<lb/>at noon.</p>"
        f"<p>{FILLER}</p></body><back><p>More books are in the press.</p></back>"
    )
    path = write_file(tmp_path, "a.tei", make_tei(text, '<!DOCTYPE TEI [<!ENTITY who "Zoë">]>'))
    expected = f"It was wet.\nZoë met Roche by the harbour wall at noon.\n{FILLER}\n"
    assert read_novel(path).text == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<w>I</w>\n<w>do</w>\n<w join='left'>n't</w> <w>go</w>\n<pc join='left'>.</pc>",
            "I don't go.",
        ),
        ("<w join='right'>Zoë</w> <w>'s</w> <w>boat</w> sank.", "Zoë's boat sank."),
        ("<w>Zoë</w><pc>,</pc><w>come</w><w>home</w><pc>.</pc>", "Zoë, come home."),
        ("<w>I</w> <w>do</w><w>n't</w> <w>go</w> out.", "I don't go out."),
        ("So <forename>Zoë</forename><surname>Roche</surname> sat.", "So Zoë Roche sat."),
        ("She saw Ro&#173;\n<lb/>che go.", "She saw Roche go."),
        ("She saw Ro<pc force='weak'>-</pc>\n<lb/>che go.", "She saw Roche go."),
        ("She saw Ro¬<pb break='no'/><fw>7</fw> <lb/>che go.", "She saw Roche go."),
        ("She saw <app><rdg>Tom</rdg> <lem>Zoë</lem></app> go.", "She saw Zoë go."),
        ("She saw <app>\n<rdg>Zoë</rdg>\n<rdg>Tom</rdg>\n</app>'s boat.", "She saw Zoë's boat."),
        ("She saw<gap><desc>torn</desc></gap>them go.", "She saw them go."),
        ("She saw Zoë<index><term>Roche, Zoë</term></index> go.", "She saw Zoë go."),
        ("She saw Zo&euml;&mdash;&amp; Tom<ref target='#n'>2</ref> go.", "She saw Zoë—& Tom go."),
    ],
)
def test_read_xml_with_inline_markup_restores_word_boundaries(tmp_path, markup, expected):
    tei = make_tei(f"<body><p>{FILLER}</p><p>{markup}</p></body>")
    assert read_novel(write_file(tmp_path, "a.xml", tei)).text == f"{FILLER}\n{expected}\n"


def test_read_xml_keeps_episodes_in_front_and_back_matter(tmp_path):
    text = (
        "<front><div type='titlepage'><p>A tale of the sea.</p></div><div type='liminal'>"
        f"<p>{FILLER}</p></div></front><body><p>Zoë came home.</p></body><back>"
        "<div type='liminal'><head>Epilogue</head><p>It was wet.</p></div></back>"
    )
    expected = f"{FILLER}\nZoë came home.\nEpilogue\nIt was wet.\n"
    assert read_novel(write_file(tmp_path, "a.xml", make_tei(text))).text == expected
