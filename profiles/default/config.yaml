# Snakemake loads this profile automatically on every run.

# The default scheduler solves a linear program each round, and stalls on large corpora.
scheduler: greedy
# Ranking all ready jobs each round would take time quadratic in the number of novels.
scheduler-subsample: 32
# Rerun a job that was killed before it finished.
rerun-incomplete: true
