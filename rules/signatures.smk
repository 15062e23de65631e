# In: mention tables, marks and word counts. Out: one row of features for each novel.


rule signatures:
    """Compute one feature set for each novel, from the inputs that the feature set declares."""
    input:
        unpack(lambda w: get_book_files(books.get_ids(w.corpus), steps[w.step].feature_set.inputs)),
        manifest=rules.roster.output.manifest,
    output:
        signatures="results/signatures/{corpus}/{step}.npy",
    log:
        "results/logs/signatures/{corpus}/{step}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "compute_signatures",
            **get_book_params(lambda w: w.corpus),
            params=lambda w: steps[w.step],
        ),
    shell:
        JOB_COMMAND


rule cadences:
    """Estimate the mean and covariance of the reference cadences, without the corpus's authors."""
    input:
        signatures=rules.signatures.output.signatures,
        manifest=rules.roster.output.manifest,
    output:
        moments="results/cadences/{corpus}/{step}.reference.npy",
    log:
        "results/logs/cadences/{corpus}/{step}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("fit_reference", _reference=REFERENCE_CHECKSUM),
    shell:
        JOB_COMMAND


rule word_matrix:
    """Collect all word counts. The vocabulary is selected later, inside each training fold."""
    input:
        rules.check_books.output,
        word_counts=lambda w: get_word_files(books.get_ids(w.corpus)),
    output:
        matrix="results/words/{corpus}.npy",
    log:
        "results/logs/word_matrix/{corpus}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params("build_word_matrix"),
    shell:
        JOB_COMMAND
