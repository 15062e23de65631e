"""What a job needs while it runs. Nothing here imports Snakemake."""
