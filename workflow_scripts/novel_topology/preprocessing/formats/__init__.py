"""Parse each file format into text, annotated with the spans that its markup marks as paratext.

`files` opens and decodes a book. `html`, `tei`, `epub` and `manuscripts` (Word and Markdown) parse
it, using `markup` and `archive`. `headers` reads only the author, title and language.
"""
