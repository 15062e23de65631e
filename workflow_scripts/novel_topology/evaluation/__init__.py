"""The evaluation that all methods share.

`folds` draws the paper's folds, and `cross_validation` predicts them in batches. `splitter` and
`protocol` offer both to any scikit-learn estimator. `pairwise`, `all_authors` and `comparison`
build the tables, with the statistics in `intervals`. `attribution` ranks the candidates for
unlabelled books. `across_languages`, `length_curve` and `robustness` are further experiments.
"""
