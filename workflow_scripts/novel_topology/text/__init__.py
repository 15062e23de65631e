"""Tokenization, sentence and paragraph boundaries, and direct speech.

`tokenization` defines a word, and `categorical` encodes a text's words as integers. On these,
`word_counts` counts words, `marks` finds the boundary flags that `mark_files` stores, `document`
gives NER a word's neighbours, and `speech` separates dialogue from narration.
"""
