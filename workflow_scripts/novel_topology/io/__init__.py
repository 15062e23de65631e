"""Read and write tables and text files.

`tables` handles the workflow's own TSV and JSON files, `spreadsheets` reads users' CSV, TSV and
Excel tables, and `decoding` detects text encodings.
"""
