# In: the summaries of experiments. Out: the targets replication, ablation and grid.


rule compare_series:
    """Put a group of experiments in one table."""
    input:
        unpack(
            lambda w: get_summary_files(
                [plan.get_experiment_name(row.experiment) for row in get_group_rows(w)]
            )
        ),
    output:
        table="results/{experiment_group}.tsv",
    log:
        "results/logs/compare_series/{experiment_group}.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params(
            "compare_experiments",
            labels=lambda w: [row.labels for row in get_group_rows(w)],
            baseline_indices=lambda w: [row.baseline_index for row in get_group_rows(w)],
            group_by=lambda w: books.corpora[get_group_rows(w)[0].experiment.corpus].group_by,
            statistics=settings.statistics,
            seed=settings.cv.seed,
        ),
    shell:
        JOB_COMMAND


rule plot_series:
    """Plot a group of experiments."""
    input:
        table=rules.compare_series.output.table,
        table1=TABLE1,
    output:
        "results/{experiment_group}.png",
        svg="results/{experiment_group}.svg",
    log:
        "results/logs/plot_series/{experiment_group}.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("plot_experiments", confidence=settings.statistics.confidence),
    shell:
        JOB_COMMAND


REPLICATION = plan.get_experiment_name(plan.experiment_groups["replication/ladder"][0].experiment)


rule beside_printed:
    """Compare what the 2018 code computes with the paper's Table 1."""
    input:
        accuracy=f"results/{REPLICATION}/accuracy.tsv",
        table1=TABLE1,
    output:
        comparison="results/replication/table1.tsv",
    log:
        "results/logs/beside_printed.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("compare_table1"),
    shell:
        JOB_COMMAND


rule replication:
    """Reproduce Table 1 from the authors' data, and remove one difference at a time."""
    input:
        rules.beside_printed.output,
        "results/replication/ladder.svg",


rule ablation:
    """Measure what each part of rhythm and cadence contributes, and what they add to baselines."""
    input:
        "results/ablation.svg",


rule grid:
    """Run every combination of the values in the setting `grid`."""
    input:
        "results/grid.svg",
