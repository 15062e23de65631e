# In: the books. Out: the target robustness, which perturbs and shortens them.


rule displace:
    """Measure how far each novel moves when it is truncated, thinned or translated."""
    input:
        unpack(get_perturbation_files),
        manifest=MANIFEST,
    output:
        shifts="results/{experiment}/robustness.tsv",
    log:
        "results/logs/displace/{experiment}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(1000, per_novel=5),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "perturb_novels",
            **get_book_params(),
            spec=lambda w: experiments[w.experiment].spec.accept_any_cast(),
            original_ids=books.originals,
            seed=settings.cv.seed,
            _reference=REFERENCE_CHECKSUM,
        ),
    shell:
        JOB_COMMAND


rule sum_robustness:
    """Summarize the perturbation tests by method."""
    input:
        shifts=expand(rules.displace.output, experiment=list(plan.methods)),
    output:
        length="results/robustness/length.tsv",
        translation="results/robustness/translation.tsv",
    log:
        "results/logs/sum_robustness.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("summarize_robustness", methods=list(plan.methods)),
    shell:
        JOB_COMMAND


rule shorten:
    """Measure the accuracy of cadence by text length."""
    input:
        **get_book_files(books.get_ids(), ["cast", "marks"]),
        manifest=MANIFEST,
    output:
        curve="results/robustness/shortest.tsv",
    log:
        "results/logs/shorten.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(1000, per_novel=5),
        runtime=scale_resource(10, per_novel=0.1),
    params:
        **job_params(
            "compute_length_curve",
            **get_book_params(),
            spec=lambda w: plan.methods["cadence"].spec,
            confidence=settings.statistics.confidence,
            _reference=REFERENCE_CHECKSUM,
        ),
    shell:
        JOB_COMMAND


rule robustness:
    """Test each method against changes of length and language."""
    input:
        rules.sum_robustness.output,
        rules.shorten.output if "cadence" in plan.methods else [],
