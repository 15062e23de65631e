"""Interpretable measures of books, and the ones that distinguish an author. See docs/profiles.md.

- `measures` summarizes a book's barcodes of `rhythm` and `cadence`.
- `traits` tests which measures distinguish a group of books from the others.
- `descriptions` and `tables` format the resulting profiles as sentences and as tables.
"""
