# In: a clean text, a pretagged book or a shipped archive. Out: the novel's mention table.

from orchestration.planning.books import stat_model_files


rule fetch_model:
    """Fetch the tagger once, so that the NER jobs need no network."""
    output:
        tagger="results/model/tagger.pt",
        provenance="results/model/model.json",
    log:
        "results/logs/fetch_model.log",
    localrule: True
    conda:
        "../envs/ner.yaml"
    resources:
        mem_mb=scale_resource(3000),
        runtime=scale_resource(30),
    params:
        **job_params(
            "fetch_model",
            model=settings.ner.model,
            revision=settings.ner.revision,
            _files=lambda w: stat_model_files(settings.ner.model),
        ),
    shell:
        JOB_COMMAND


rule tag_mentions:
    """Find where each character is named, with Flair."""
    input:
        rules.admit.output,
        text=TEXT,
        text_metadata=TEXT_METADATA,
        tagger=rules.fetch_model.output.tagger,
        provenance=rules.fetch_model.output.provenance,
    output:
        mentions=MENTIONS,
        metadata=MENTION_METADATA,
    log:
        "results/logs/tag_mentions/{novel}.log",
    wildcard_constraints:
        novel=match_any(books.select_ids("tagged")),
    conda:
        "../envs/ner.yaml"
    resources:
        mem_mb=scale_resource(1800, per_mb=30),
        runtime=scale_resource(10, per_mb=1 if settings.ner.mode == "survey" else 30),
    params:
        **job_params(
            "tag_mentions",
            ner=lambda w: books.get_ner(books.get_corpus_name(w.novel)),
            unhashed={
                "source": lambda job: books.novels[job.wildcards.novel].source,
                "gpu": has_gpu,
            },
        ),
    shell:
        JOB_COMMAND


rule import_mentions:
    """Read the mentions from a mention table or from BookNLP's output."""
    input:
        unpack(get_download_files),
    output:
        mentions=MENTIONS,
        metadata=MENTION_METADATA,
    log:
        "results/logs/import_mentions/{novel}.log",
    wildcard_constraints:
        novel=match_any(books.select_ids("supplied")),
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(1000),
        runtime=scale_resource(3),
    params:
        **get_source_params("import_mentions", entity=settings.ner.entity),
    shell:
        JOB_COMMAND


rule unpack_precomputed:
    """Use what this workflow's NER produced from the same book with the same settings."""
    output:
        mentions=MENTIONS,
        metadata=MENTION_METADATA,
        words="results/words/precomputed/{novel}.tsv",
        marks="results/marks/precomputed/{novel}.npy",
    log:
        "results/logs/unpack_precomputed/{novel}.log",
    wildcard_constraints:
        novel=match_any(books.select_ids("precomputed")),
    localrule: True
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(10),
    params:
        **job_params(
            "unpack_precomputed",
            _checksum=lambda w: compute_book_checksum(books.archives[w.novel]),
            unhashed={"archive": lambda job: books.archives[job.wildcards.novel]},
        ),
    shell:
        JOB_COMMAND
