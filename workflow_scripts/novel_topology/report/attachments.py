"""Data files inside the page. downloads.js offers those within a `<figure data-file>`."""

import base64
import gzip
import html
import io
from collections.abc import Iterable

import pandas as pd
from markupsafe import Markup

from novel_topology.io.tables import Rows, write_rows

# Longer files are compressed. The distances between 800 novels would take 4 MB for each method.
_MAX_UNCOMPRESSED_LENGTH = 200_000
_COMPRESSION_LEVEL = 6


def attach_file(file_name: str, text: str) -> Markup:
    """Return a `<template>` element that holds `text` as inert content."""
    if len(text) <= _MAX_UNCOMPRESSED_LENGTH:
        # Quotes need no escape between tags, and escaping them would inflate GEXF files.
        content = Markup(html.escape(text, quote=False))
        return Markup('<template data-file="{}">{}</template>').format(file_name, content)
    compressed = gzip.compress(text.encode(), _COMPRESSION_LEVEL, mtime=0)
    encoded = base64.b64encode(compressed).decode()
    return Markup('<template data-file="{}" data-gzip>{}</template>').format(file_name, encoded)


def attach_table(file_name: str, header: Iterable[object], rows: Rows) -> Markup:
    """Attach a TSV file in the format of the workflow's tables."""
    stream = io.StringIO()
    write_rows(stream, [header, *rows])
    return attach_file(file_name, stream.getvalue())


def attach_frame(file_name: str, frame: pd.DataFrame) -> Markup:
    """Attach a DataFrame as a TSV file, without its index."""
    rows = frame.to_numpy(dtype=object, na_value="").tolist()
    return attach_table(file_name, frame.columns, rows)
