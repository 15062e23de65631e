"""Build small book files and corpus tables for the tests of parsing and loading."""

import zipfile

from support.workflow import STORIES

# Long enough to pass the minimum word count.
FILLER = " ".join(["The tide went out, and the boats lay on their sides in the mud."] * 20)


def write_file(directory, name, content):
    """Write text in UTF-8, or bytes, and return the path."""
    path = directory / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def create_empty_files(directory, *names):
    for name in names:
        write_file(directory, name, "")


def make_xhtml(body):
    return f'<?xml version="1.0"?><html><head><title/></head><body>{body}</body></html>'


def make_tei(text, doctype=""):
    return (
        f'{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Header</title>'
        f"</teiHeader><text>{text}</text></TEI>"
    )


# It declares "The Mill" by Ann Lee, in English.
TEI_WITH_HEADER = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><teiHeader><fileDesc><titleStmt>'
    "<title>The Mill</title><author>Lee, Ann (1801-1870)</author></titleStmt></fileDesc>"
    "</teiHeader><text/></TEI>"
)


def write_epub(directory, *, encrypted_member="", omitted_member=""):
    """Write an EPUB whose spine order differs from its manifest, with a non-linear cover."""
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
        '<item id="a" href="a.xhtml"/><item id="b" href="text/b%20c.xhtml"/>'
        '<item id="cover" href="cover.xhtml"/></manifest><spine><itemref idref="b"/>'
        '<itemref idref="cover" linear="no"/><itemref idref="a"/></spine></package>',
        "OPS/a.xhtml": make_xhtml(f"<p>{FILLER}</p>"),
        "OPS/text/b c.xhtml": make_xhtml("<p>Zoë&nbsp;came first.</p>"),
        "OPS/cover.xhtml": make_xhtml("<p>This is the cover.</p>"),
    }
    if encrypted_member:
        members["META-INF/encryption.xml"] = f'<e><CipherReference URI="{encrypted_member}"/></e>'
    members.pop(omitted_member, None)
    path = directory / "book.EPUB"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def format_csv(rows, delimiter=",", line_end="\n"):
    """Join `rows`, quoting only the cells that contain a comma."""
    lines = (delimiter.join(f'"{cell}"' if "," in cell else cell for cell in row) for row in rows)
    return "".join(line + line_end for line in lines)


def write_two_volume_corpus(directory):
    """Write each test story as ab?.txt, and its reversed words as a second volume cd?.txt.

    The last letter, from u to z, identifies the work.
    """
    for letter, path in zip("uvwxyz", sorted(STORIES.glob("*/*.txt")), strict=True):
        words = path.read_text().split(" ")
        author_directory = directory / path.parent.name
        write_file(author_directory, f"ab{letter}.txt", " ".join(words))
        write_file(author_directory, f"cd{letter}.txt", " ".join(reversed(words)))
    return directory
