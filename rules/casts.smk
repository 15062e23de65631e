# In: mention tables. Out: each novel's network, and its entry for the report.


rule portray_casts:
    """Compute each novel's co-occurrence network, and render its cast."""
    input:
        **get_book_files(books.get_ids(), ["cast"]),
        manifest=MANIFEST,
    output:
        bars="results/portraits/bars.tsv",
        entries="results/portraits/entries.json",
        networks="results/portraits/networks.json",
    log:
        "results/logs/portray_casts.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(700),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "summarize_casts",
            **get_book_params(),
            params=reporting.get_displayed_distance_params(settings),
            show_loops=settings.diagrams.max_dimension > 0,
            show_rhythm=reporting.uses_rhythm(plan),
        ),
    shell:
        JOB_COMMAND


# Snakemake records the inputs and the command beside every output. As outputs of portray_casts, or
# as named outputs here, these files would cost time and disk quadratic in the number of novels.
rule write_networks:
    """Write each novel's network to a GEXF file, for Gephi."""
    input:
        networks=rules.portray_casts.output.networks,
    output:
        output_patterns.expand("results/networks/{novel}.gexf", novel=books.get_ids()),
    log:
        "results/logs/write_networks.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.1),
        runtime=scale_resource(10),
    params:
        **job_params(
            "write_networks", unhashed={"directory": lambda job: Path(job.output[0]).parent}
        ),
    shell:
        JOB_COMMAND
