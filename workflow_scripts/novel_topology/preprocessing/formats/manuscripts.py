"""Extract the text of Word and Markdown files, by converting them to HTML."""

import io
import re
import zipfile

from novel_topology.errors import InputError
from novel_topology.preprocessing.cleaning.annotated_text import AnnotatedText
from novel_topology.preprocessing.formats.archive import check_members
from novel_topology.preprocessing.formats.files import decode_book
from novel_topology.preprocessing.formats.html import parse_html

_MAMMOTH_STYLE_MAP = """
p[style-name^='toc'] => nav > p:fresh
p[style-name='caption'] => figcaption:fresh
p[style-name='Title'] => p[role='doc-titlepage']:fresh
p[style-name='Subtitle'] => p[role='doc-titlepage']:fresh
"""
_MAMMOTH_NOTE_TAG = re.compile(r'<li (?=id="(?:foot|end)note-)')
_MARKDOWN_INLINE_NOTE = re.compile(r"\^\[([^\[\]]*)\]")


def read_docx(content: bytes) -> AnnotatedText:
    """Parse a Word document. Mammoth omits headers, footers, comments and tracked deletions."""
    import mammoth  # type: ignore[import-untyped]

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            check_members(member for member in members if member.filename.endswith(".xml"))
        html = mammoth.convert_to_html(
            io.BytesIO(content),
            style_map=_MAMMOTH_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda _image: [],
        ).value
    except InputError:
        raise
    except Exception as error:  # Mammoth has no exception type, and propagates any other.
        raise InputError(
            "is not a Word document, or is corrupt or password-protected. "
            "Save it again from Word as .docx, without a password."
        ) from error
    return parse_html(_MAMMOTH_NOTE_TAG.sub('<li role="doc-footnote" ', html))


def read_markdown(content: bytes) -> AnnotatedText:
    """Parse CommonMark with tables, footnotes and YAML front matter."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    # Keep line breaks, since many writers leave no blank line between paragraphs.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    # In a novel, an indented line starts a paragraph rather than a code block.
    parser.disable("code")
    parser.use(front_matter_plugin)
    # The plugin's rule for inline notes takes quadratic time on unclosed brackets.
    parser.use(footnote_plugin, inline=False)
    source = _MARKDOWN_INLINE_NOTE.sub(r"[Footnote: \1]", decode_book(content))
    return parse_html(parser.render(source).replace("<br />\n", "<br />"))
