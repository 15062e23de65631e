# In: a method's distances or features. Out: its accuracy, and the comparison of the methods.
#
# The wildcard `experiment` is a method's name, or else a variant that an experiment group needs.


rule novel_distances:
    """Write the distances between all novels, for maps and nearest neighbours."""
    input:
        unpack(lambda w: get_feature_files(w.experiment)),
    output:
        distances="results/{experiment}/novel_distances.tsv",
    log:
        "results/logs/novel_distances/{experiment}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **get_experiment_params(
            "write_novel_distances", params=lambda w: experiments[w.experiment].spec.model.features
        ),
    shell:
        JOB_COMMAND


rule cross_validate:
    """Run the paper's balanced cross-validation for one author pair."""
    input:
        unpack(lambda w: get_feature_files(w.experiment)),
    output:
        predictions="results/{experiment}/pairs/{pair}.npy",
    log:
        "results/logs/cross_validate/{experiment}/{pair}.log",
    wildcard_constraints:
        pair="[a-z0-9-]+",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.1),
        runtime=scale_resource(3, per_novel=0.01),
    params:
        **get_experiment_params(
            "cross_validate_pair",
            authors=lambda w: plan.get_author_pairs(w.experiment)[w.pair],
            model=lambda w: experiments[w.experiment].spec.model,
            iterations=lambda w: experiments[w.experiment].iterations,
            folds=lambda w: experiments[w.experiment].folds,
            seed=lambda w: experiments[w.experiment].seed,
        ),
    shell:
        JOB_COMMAND


rule accuracy:
    """Summarize the predictions by author pair and by novel."""
    input:
        pair_predictions=lambda w: expand(
            rules.cross_validate.output, pair=list(plan.get_author_pairs(w.experiment)), **w
        ),
        manifest=lambda w: get_feature_files(w.experiment)["features__manifest"],
    output:
        accuracy="results/{experiment}/accuracy.tsv",
        table="results/{experiment}/table.tsv",
        novels="results/{experiment}/novel_accuracy.tsv",
        predictions="results/{experiment}/predictions.tsv.gz",
        summary="results/{experiment}/pairwise.json",
    log:
        "results/logs/accuracy/{experiment}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "summarize_pairs",
            author_pairs=lambda w: list(plan.get_author_pairs(w.experiment).values()),
            needs=lambda w: experiments[w.experiment].spec.needs,
            classifier=lambda w: experiments[w.experiment].spec.model.classifier,
            confidence=settings.statistics.confidence,
        ),
    shell:
        JOB_COMMAND


rule all_authors:
    """Classify among all authors at once, and run a permutation test."""
    input:
        unpack(lambda w: get_feature_files(w.experiment)),
    output:
        confusion="results/{experiment}/confusion.tsv",
        novels="results/{experiment}/all_authors.tsv",
        summary="results/{experiment}/all_authors.json",
    log:
        "results/logs/all_authors/{experiment}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **get_experiment_params(
            "evaluate_all_authors",
            model=lambda w: experiments[w.experiment].spec.model,
            iterations=lambda w: experiments[w.experiment].all_author_iterations,
            folds=lambda w: experiments[w.experiment].folds,
            seed=lambda w: experiments[w.experiment].seed,
            permutations=settings.statistics.permutations,
        ),
    shell:
        JOB_COMMAND


rule compare_methods:
    """Compare the methods, and delete the tables and figures of those that were dropped."""
    input:
        **get_summary_files(list(plan.scored_methods)),
    output:
        comparison="results/comparison.tsv",
        differences="results/differences.tsv",
    log:
        "results/logs/compare_methods.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params(
            "compare_methods",
            methods=list(plan.methods),
            scored_methods=list(plan.scored_methods),
            group_by=books.corpora["study"].group_by,
            stale_globs=lambda w: output_patterns.list_stale_globs(plan.scored_methods),
            statistics=settings.statistics,
            seed=settings.cv.seed,
        ),
    shell:
        JOB_COMMAND
