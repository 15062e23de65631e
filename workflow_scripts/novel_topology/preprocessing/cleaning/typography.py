"""Normalize the characters that differ between editions of the same text."""

import re
import unicodedata

_INVISIBLE_CHARACTERS = (
    "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068"
    "\u2069\ufeff\x7f" + "".join(map(chr, (*range(0x09), *range(0x0E, 0x20))))
)
# For each normal form, the characters that it replaces.
_VARIANTS_BY_NORMAL_FORM = {
    "\n": "\r\x0b\x85\u2028",
    "\n\n": "\u2029",
    "": _INVISIBLE_CHARACTERS + "_",  # Underscores mark italics.
    "'": "‘’‚‛‹›ʼ′`´",
    '"': "“”„‟«»″",
    "-": "‐‑‒–−",
    "--": "—―⸺⸻",
    "...": "…",
    **{unicodedata.normalize("NFKC", variant): variant for variant in "ﬀﬁﬂﬃﬄﬆſ"},
}
# Each pattern starts with a literal, which the regex engine finds fastest.
_DASH = re.compile(r"-(?:(?: ?-)++ ?|(?<= -) )")
_SOFT_HYPHEN_AT_LINE_END = re.compile(r"\xad *+[\r\n] *")
_WRAPPED_HYPHEN = re.compile(r"- (?<=\w- )(?=\w)")


def normalize_typography(text: str) -> str:
    """Convert to NFC, straight quotes and Unix line ends. Drop invisible and italics marks."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    if "\xad" in text:
        text = _SOFT_HYPHEN_AT_LINE_END.sub("", text)
    for normal_form, variants in _VARIANTS_BY_NORMAL_FORM.items():
        for variant in variants:
            # The membership test is much faster than a `replace` without matches.
            if variant in text:
                text = text.replace(variant, normal_form)
    return unicodedata.normalize("NFC", text)


def remove_punctuation_spaces(text: str) -> str:
    """Unify the dashes of single-spaced `text`, and remove spaces that wrapping may have added."""
    text = _DASH.sub("—", text).replace(" —", "—")
    return _WRAPPED_HYPHEN.sub("-", text)
