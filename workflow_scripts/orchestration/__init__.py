"""Connect the library to Snakemake: planning, the job runtime, the console and patches."""
