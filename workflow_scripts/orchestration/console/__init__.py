"""The output of a run: its progress, and then its results or the cause of its failure.

`handler` receives Snakemake's log events. `progress` displays the estimates of `eta`, `failures`
diagnoses errors, `summary` formats the last lines, and `streams` writes to the terminal.

Like planning, this runs on a host that may have only Snakemake installed.
"""
