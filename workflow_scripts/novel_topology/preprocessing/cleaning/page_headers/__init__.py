"""Remove the running headers and page numbers that a scan or a PDF leaves in the text.

Speaker labels, dates, refrains and headings also recur. So a line is a header only if it recurs
about a page apart, and also counts pages, is at a page's edge or interrupts sentences.

`candidates` finds the short lines. `numbered` and `unnumbered` select the headers among them, and
`inline` finds those within paragraphs, by the tests in `pagination` and `context`. `removal`
deletes them all.
"""
