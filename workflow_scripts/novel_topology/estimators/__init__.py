"""The methods as scikit-learn estimators.

`casts`, `diagrams`, `signatures`, `words` and `z_scores` hold the transformers, with their base
classes in `base`, and `classifiers` holds the final steps. `pipelines` assembles them for a method.
`batching` converts such a pipeline into the input of the batched kernels, and `distances` uses
that to compare any books.
"""
