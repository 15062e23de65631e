# In: all results. Out: the figures and the report, and the annotations for `snakemake --report`.


report: "captions/workflow.rst"


METHOD_SPECS = [experiment.spec for experiment in plan.methods.values()]


rule place_among_landmarks:
    """Compare one or two books with the built-in novels, so that they have neighbours and a map."""
    input:
        **get_book_files(books.get_ids(), {name for spec in METHOD_SPECS for name in spec.inputs}),
        manifest=MANIFEST,
    output:
        reference_manifest="results/landmarks/roster.json",
        distances=output_patterns.expand(
            "results/landmarks/{method}/novel_distances.tsv", method=list(plan.methods)
        ),
    log:
        "results/logs/place_among_landmarks.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(1000),
        runtime=scale_resource(10),
    params:
        **job_params(
            "compare_with_reference_novels",
            **get_book_params(),
            specs=METHOD_SPECS,
            _reference=REFERENCE_CHECKSUM,
        ),
    shell:
        JOB_COMMAND


rule draw_figures:
    """Draw the summary figures."""
    input:
        **get_result_files(),
        **({"bars": rules.portray_casts.output.bars} if plan.uses_cast else {}),
    output:
        output_patterns.expand("results/figures/{figure}.png", figure=FIGURES),
        output_patterns.expand("results/figures/{figure}.tsv", figure=FIGURES),
        svg=[
            report(
                path,
                caption="captions/figure.rst",
                category="Figures",
                labels=reporting.get_figure_labels(Path(path).stem),
            )
            for path in output_patterns.expand("results/figures/{figure}.svg", figure=FIGURES)
        ],
    log:
        "results/logs/draw_figures.log",
    conda:
        "../envs/analysis.yaml"
    # No other job runs by then. For a large corpus, only one method's matrix fits in memory.
    threads: 4 if len(books.get_ids()) <= 1000 else 1
    resources:
        mem_mb=scale_resource(700, per_novel=0.25),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "draw_figures",
            confidence=settings.statistics.confidence,
            unhashed={"threads": lambda job: job.threads},
        ),
    shell:
        JOB_COMMAND


rule report:
    """Write the HTML report, and the summary that the terminal shows."""
    input:
        rules.list_novels.output,
        expand(rules.novel_distances.output, experiment=list(plan.methods)),
        rules.list_casts.output if plan.uses_cast else [],
        # Other rules' tables are annotated here, so that all annotations are in one file.
        [
            report(
                f"results/{path}",
                caption=f"captions/{labels['table']}.rst",
                category="Tables",
                labels=labels,
            )
            for path, labels in reporting.list_reported_tables(plan)
        ],
        **get_result_files(),
        **{f"verdicts__{name}": path for name, path in rules.verdicts.output.items()},
        **({"cast_entries": rules.portray_casts.output.entries} if plan.uses_cast else {}),
        results__languages=rules.across_languages.output.scores,
        profiles=rules.profiles.output.sections,
        attribution=rules.attribute.output.attribution,
        metadata=get_book_files(books.get_ids(), ["cast"] * plan.uses_cast)["books__metadata"],
        figures=rules.draw_figures.output.svg,
    output:
        page=report("results/report.html", caption="captions/report.rst", category="Report"),
        answer="results/answer.txt",
    log:
        "results/logs/report.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(700, per_novel=0.25),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "write_report",
            confidence=settings.statistics.confidence,
            run=reporting.describe_run(plan, ROOT),
        ),
    shell:
        JOB_COMMAND
