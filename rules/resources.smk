# In: the books of a built-in corpus. Out: the files that ship in resources/.


rule pack_precomputed:
    """Build the archives of resources/precomputed. `make precomputed` runs this."""
    input:
        **get_book_files(books.get_ids(), ["cast", "words", "marks"]),
    output:
        archives=output_patterns.expand(
            "results/precomputed/{ebook}.tar.xz",
            ebook=[novel.ebook for novel in books.corpora["study"].novels if novel.ebook],
        ),
        manifest="results/precomputed/manifest.json",
    log:
        "results/logs/pack_precomputed.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params("pack_precomputed", novels=books.corpora["study"].novels, ner=books.get_ner()),
    shell:
        JOB_COMMAND


rule pack_reference:
    """Build resources/reference.npz. It takes the setting corpus=reference."""
    input:
        **get_book_files(books.get_ids(), ["cast", "marks"]),
    output:
        reference="results/reference.npz",
    log:
        "results/logs/pack_reference.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params(
            "pack_reference",
            **get_book_params(),
            novels=books.corpora["study"].novels,
            _table_rows=[novel.table_row for novel in books.corpora["study"].novels],
        ),
    shell:
        JOB_COMMAND


rule background:
    """Build the files of resources/background. It takes the setting corpus=reference."""
    input:
        unpack(get_background_files),
    output:
        **{f"backgrounds__{name}": f"results/{path}" for name, path in BACKGROUND_FILES.items()},
    log:
        "results/logs/background.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(2000),
        runtime=scale_resource(10),
    params:
        **job_params(
            "make_backgrounds", novels=get_background_novels, _reference=REFERENCE_CHECKSUM
        ),
    shell:
        JOB_COMMAND
