# In: mention tables, marks and signatures. Out: named features, and each author's profile.

SIGNATURE_METHODS = [name for name, experiment in plan.methods.items() if experiment.spec.signature]


rule profiles:
    """Compute each novel's readable measures, and find what distinguishes each author."""
    input:
        **get_book_files(books.get_ids(), ["cast", "marks"] if plan.uses_cast else ["marks"]),
        signatures=[get_feature_files(name)["features__signatures"] for name in SIGNATURE_METHODS],
        manifest=MANIFEST,
    output:
        measures="results/measures.tsv",
        profiles="results/profiles.tsv",
        sections="results/portraits/profiles.html",
        signature_tables=output_patterns.expand(
            "results/{method}/signatures.tsv", method=SIGNATURE_METHODS
        ),
    log:
        "results/logs/profiles.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.1),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "compute_profiles",
            **get_book_params(),
            top=settings.characters.top,
            min_names=plan.get_min_names(),
            confidence=settings.statistics.confidence,
            signature_params=[plan.methods[name].spec.signature for name in SIGNATURE_METHODS],
        ),
    shell:
        JOB_COMMAND
