"""The equations of the 2018 paper, from a cast to the distance between novels.

`equations` has the public entry points, and `params` their parameters for the workflow. The steps
are `character_distances` (Eq. 1 to 3), `diagrams` (Rips persistence) and `novel_distances` (Eq. 4,
with the batched kernels of `wasserstein`). `errors2018` reproduces the errors of the authors' code.
`generators` finds the characters behind each bar, `components` merges connected components, and
`networks` builds co-occurrence networks.
"""
