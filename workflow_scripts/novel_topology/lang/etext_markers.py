"""The fixed formulas that the producers of e-texts insert into books of every language.

They belong to the file's format, and so apply whatever the book's `Language` is. Each constant is
the source of a regular expression unless its comment says otherwise. Its user sets the flags.
"""

GUTENBERG_START = (
    r"START\s+OF\s+(?:THE\s+|THIS\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"(?:[^*]{0,400}\*+|.{0,150}$)?"
)
GUTENBERG_END = (
    r"E(?:ND|nd)e?\s+(?i:of|dieses)\s+(?i:the\s+|this\s+)?(?i:copyrighted\s+)?"
    r"(?i:proje[ck]t\s+gutenberg)"
)
GUTENBERG_SMALL_PRINT_END = r"END[*\s]+THE\s+SMALL\s+PRINT(?:[^*]{0,80}\*+(?:Ver\S*)?)?"
GUTENBERG_LICENCE_START = r"START(?::\s+FULL\s+LICENSE|\*\*THE\s+SMALL\s+PRINT)"
GUTENBERG_NAME = r"Project\s+Gutenberg"
GUTENBERG_HEADER_FIELD = (
    r"\n(?:Title|Author|Translator|Release Date|Edition|Language|Character set encoding): "
)
GUTENBERG_NOTICE_KEYWORD = r"PROJECT\s+GUTENBERG|COPYRIGHT"

FOOTNOTES_HEADING = r"foot-?notes?\W*$"
TRANSCRIBER = r"transcriber"
TRANSCRIBER_NOTE = rf"{TRANSCRIBER}'?s'? notes?"
CREDIT = (
    r"(?:this )?e-?(?:text|book) (?:was |is )?(?:prepared|produced|done|scanned)|"
    r"(?:produced|transcribed|scanned|digiti[sz]ed) (?:by|from)|(?:text )?copyright\W+\d"
)
# Literal substrings of lower-case text.
LEGAL_PHRASES = ("project gutenberg", "all rights reserved", "©")
# The literal precedes the check for a word boundary, since a leading literal is found fastest.
ISBN = r"isbn\b(?<!\w....)"

# Each of these follows an opening bracket.
ILLUSTRATION_TAG = (
    r"illustration|frontispiece|decoration|figure \d|[^\[\]{}\n]{0,200}\.(?:jpe?g|png|gif)[\]}]"
)
NOTE_TAG = r"foot-?note|sidenote|sic\]|\* ?[^\]*\s]|(?:transcriber|redactor)'?s'? note"
PAGE_TAG = r"Pg|Page|p\."
