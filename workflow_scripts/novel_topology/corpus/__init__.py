"""List, read and validate the novels of a study.

- `loading` resolves the setting `corpus` to the `Corpus` and `Novel` objects of `novel`. It reads
  `builtin` corpora, a `directory` or a `table`, using `file_metadata`, `file_names`,
  `author_names` and `grouping`.
- `download` and `checksums` obtain and identify the files. `precomputed` and `archives` handle
  the shipped NER results.
- `ingestion` reads one file into a `book` and its `metadata`, and `reading` reads a whole corpus.
- `validation` applies `deduplication`, `works` and `corrections`, and returns the `manifest`.
  `listing` tabulates the result.
"""
