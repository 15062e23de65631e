"""Attached files are inert in the page, and can be read back."""

import base64
import gzip

import pandas as pd
from lxml import html

from novel_topology.report.attachments import attach_file, attach_frame


def test_attach_file_round_trip_keeps_markup_as_text():
    text = "</template><img src=\"x\"> &amp; 'a'"
    template = html.fragment_fromstring(attach_file('"><b>.tsv', text))
    assert template.attrib == {"data-file": '"><b>.tsv'}
    assert len(template) == 0
    assert template.text == text


def test_attach_file_compresses_long_text():
    text = "é<" * 200_000
    template = html.fragment_fromstring(attach_file("long.tsv", text))
    assert "data-gzip" in template.attrib
    assert gzip.decompress(base64.b64decode(template.text)).decode() == text


def test_attach_frame_escapes_formulas_and_leaves_missing_values_empty():
    frame = pd.DataFrame({"title": ["=1+1", "B"], "score": [-1.5, None]})
    template = html.fragment_fromstring(attach_frame("scores.tsv", frame))
    assert template.text == "title\tscore\n'=1+1\t-1.5\nB\t\n"
