# In: the corpus's books. Out: their clean text, and a validation of them all before any NER.


rule download:
    """Fetch a book, or take it from the mirror, and record its checksum."""
    output:
        book="results/downloads/{file}",
        checksum="results/downloads/{file}.sha256",
    log:
        "results/logs/download/{file}.log",
    wildcard_constraints:
        file=match_any(books.downloads),
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params(
            "download_book",
            _key=lambda w: books.get_download_key(w.file),
            unhashed={
                "novel": lambda job: books.downloads[job.wildcards.file],
                "mirror": settings.mirror,
                "gutenberg": settings.gutenberg,
            },
        ),
    shell:
        JOB_COMMAND


rule clean_text:
    """Remove the paratext, count the words, and find the sentences and paragraphs."""
    input:
        unpack(get_download_files),
    output:
        text=TEXT,
        metadata=TEXT_METADATA,
        words="results/words/{novel}.tsv",
        marks="results/marks/{novel}.npy",
    log:
        "results/logs/clean_text/{novel}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(1000),
        runtime=scale_resource(3),
    params:
        **get_source_params("clean_text"),
    shell:
        JOB_COMMAND


rule check_books:
    """List all unreadable and duplicate books at once, and find each book's work."""
    input:
        metadata=lambda w: get_early_metadata_files(books.get_ids(w.corpus)),
    output:
        manifest="results/rosters/{corpus}.checked.json",
    log:
        "results/logs/check_books/{corpus}.log",
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10),
    params:
        **job_params("validate_books", corpus=lambda w: books.corpora[w.corpus]),
    shell:
        JOB_COMMAND


# If an admitted book depended on the validation, adding a book would tag all others again.
# ancient() is no remedy: behind a job that reruns, it also hides a change of the NER settings.
rule admit:
    """Delay a new book's NER until the validation passes, except under --keep-going."""
    input:
        get_validation_file,
    output:
        touch("results/admitted/{novel}"),
    wildcard_constraints:
        novel=match_any(list_unadmitted_novels()),
    localrule: True
