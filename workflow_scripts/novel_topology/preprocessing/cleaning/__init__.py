"""Remove a book's paratext, and normalize its typography.

`pipeline` runs the steps in this order: `typography`, `gutenberg`, `page_headers`, `paragraphs`,
`brackets`, `phrases`, `paratext` and `note_marks`. `headings` classifies paragraphs, and `outline`
indexes them for `paratext`. `annotated_text` is what the format parsers return, and `removal_log`
records what each step removes. All vocabulary comes from the package `lang`.
"""
