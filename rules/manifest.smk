# In: all mention tables. Out: which novels each method scores, and tables for the user to check.


rule roster:
    """Find the novels that cannot be scored, such as those without a cast, and record why."""
    input:
        unpack(get_manifest_book_files),
        validated_manifest=rules.check_books.output.manifest,
    output:
        manifest="results/rosters/{corpus}.json",
    log:
        "results/logs/roster/{corpus}.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10),
    params:
        **job_params(
            "build_manifest",
            books__corrections=lambda w: books.get_corrections(books.get_ids(w.corpus)),
            corpus=lambda w: books.corpora[w.corpus],
            needs=lambda w: plan.get_needs(w.corpus),
            corrections_table=settings.corrections,
            min_names=lambda w: plan.get_min_names(w.corpus),
        ),
    shell:
        JOB_COMMAND


rule list_novels:
    """List the novels, and what cleaning removed from each."""
    input:
        manifest=MANIFEST,
        metadata=get_early_metadata_files(books.get_ids()),
    output:
        novels="results/novels.tsv",
        cuts="results/cuts.tsv",
    log:
        "results/logs/list_novels.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("list_novels"),
    shell:
        JOB_COMMAND


rule list_casts:
    """List each novel's most frequent characters, with counts and sample contexts."""
    input:
        **get_book_files(books.get_ids(), ["cast"]),
    output:
        casts="results/casts.tsv",
    log:
        "results/logs/list_casts.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("list_casts", **get_book_params(), top=settings.characters.top),
    shell:
        JOB_COMMAND
