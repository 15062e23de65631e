"""Patches of Snakemake's private API, for what it offers no supported way to do.

`job_records` makes reruns and overwrites safe, `timers` keeps the scheduler idle between jobs, and
`quoting` lets a cluster job start from a path with a space. For each defect, a strict xfail test in
tests/unit/orchestration/test_patches.py asserts the correct behaviour of unpatched Snakemake.
"""
