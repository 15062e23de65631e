"""Classifiers that fit many cross-validation folds at once, on NumPy arrays.

`batched` prepares each fold's features and calls one of the kernels `neighbors` and
`discriminant`, with the parameters in `params`. `frequent_words` selects each fold's vocabulary,
`whitening` rescales signatures by a reference, and `labels` encodes authors and works as integers.
"""
