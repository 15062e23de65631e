"""What a run will compute, worked out from the settings.

The submitting host may have Snakemake alone, so nothing imported from here needs NumPy.
"""
