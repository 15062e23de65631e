"""Named entity recognition through Flair: from a cleaned text to its mention table.

`tagging` is the entry point, and `suitability` rejects a book that the model cannot read. In the
survey mode, `capitalization` and `candidates` find possible names, `evidence` and `syntax` set
their thresholds, `survey` lets the tagger vote, and `related_names` adds rare aliases. In the
other mode, `exhaustive` tags every sentence. `spelling` groups spans into names. `installation`,
`model`, `device`, `linear` and `tagger` install, fetch and run the model.
"""
