# The input functions of all rules, in the order of the rules' files.

from novel_topology.io.tables import read_records


def get_early_metadata_files(novels):
    """Return the metadata files that exist before any NER."""
    return [
        (TEXT_METADATA if books.get_mention_source(novel) == "tagged" else MENTION_METADATA).format(
            novel=novel
        )
        for novel in novels
    ]


def get_word_files(novels):
    return [f"results/words/{'precomputed/' * (n in books.archives)}{n}.tsv" for n in novels]


def get_mark_files(novels):
    return [f"results/marks/{'precomputed/' * (n in books.archives)}{n}.npy" for n in novels]


def get_book_files(novels, inputs):
    """Return the files of a job's `StoredBooks`, given some of "cast", "words" and "marks"."""
    files = {"books__metadata": get_early_metadata_files(novels)}
    if "cast" in inputs:
        files["books__metadata"] = expand(MENTION_METADATA, novel=novels)
        files["books__mentions"] = expand(MENTIONS, novel=novels)
    # A book that came as a mention table has no text.
    with_text = [novel for novel in novels if books.get_mention_source(novel) != "supplied"]
    if "words" in inputs:
        files["books__words"] = get_word_files(with_text)
    if "marks" in inputs:
        files["books__marks"] = get_mark_files(with_text)
    return files


def get_feature_files(experiment_name, prefix="features"):
    """Return the files of a job's `StoredFeatures`, from the experiment's `PipelineSpec`."""
    spec, corpus = experiments[experiment_name].spec, experiments[experiment_name].corpus
    files = {"manifest": f"results/rosters/{corpus}.json"}
    if spec.matrix:
        step = plan.get_step_name(spec.matrix)
        files["distances"] = f"results/matrices/{corpus}/{step}/distances.npy"
    if spec.signature:
        step = plan.get_step_name(spec.signature)
        files["signatures"] = f"results/signatures/{corpus}/{step}.npy"
    if spec.reference:
        files["reference"] = f"results/cadences/{corpus}/{step}.reference.npy"
    if spec.model.features.words:
        files["words"] = f"results/words/{corpus}.npy"
    return {f"{prefix}__{kind}": path for kind, path in files.items()}


def get_summary_files(experiment_names):
    return {
        "pairwise": expand(rules.accuracy.output.summary, experiment=experiment_names),
        "all_authors": expand(rules.all_authors.output.summary, experiment=experiment_names),
    }


def get_download_files(wildcards):
    """Return no input for a user's own file, which the param `content` identifies by checksum."""
    download = books.novels[wildcards.novel].download
    if not download:
        return {}
    path = f"results/downloads/{download.file_name}"
    return {"source__path": path, "source__checksum_file": f"{path}.sha256"}


def get_validation_file(wildcards):
    # Snakemake reads --keep-going after parsing, so this is evaluated while the DAG is built.
    keep_going = getattr(workflow.execution_settings, "keep_going", False)
    if keep_going or wildcards.novel in books.originals.values():
        return []
    return f"results/rosters/{books.get_corpus_name(wildcards.novel)}.checked.json"


def list_unadmitted_novels():
    directory = Path(rules.check_books.output.manifest).parents[1] / "admitted"
    return [novel for novel in books.select_ids("tagged") if not (directory / novel).exists()]


def get_manifest_book_files(wildcards):
    inputs = ["cast"] if plan.reads_casts(wildcards.corpus) else []
    if plan.has_need("marks", wildcards.corpus):
        inputs.append("marks")
    return get_book_files(books.get_ids(wildcards.corpus), inputs)


def get_block_diagram_files(wildcards):
    step = plan.get_step_name(steps[wildcards.step].diagrams)
    return {
        axis: expand(rules.diagrams.output.diagram, step=step, novel=novels)
        for axis, novels in plan.get_block_novels(wildcards.corpus, wildcards.block).items()
    }


def get_method_files(names):
    files = {}
    for name in names:
        files |= get_feature_files(name, prefix=f"features__{name}")
    return files


def get_verdict_files(wildcards):
    """Return no input without an unknown book and a candidate, since the tables are then empty."""
    if not plan.has_verdicts:
        return {}
    files = get_book_files(books.get_ids(), ["words", "marks"])
    tagged = books.select_ids("tagged", corpus="study")
    files["books__texts"] = expand(TEXT, novel=[n for n in tagged if not books.novels[n].author])
    if plan.verdicts_use_cast:
        with_text = books.select_ids("tagged", "precomputed", corpus="study")
        files["books__mentions"] = expand(MENTIONS, novel=with_text)
    return files | {"manifest": "results/rosters/study.checked.json"}


def get_result_files():
    """Return the files that `read_results` takes, as the argument `results` of a job."""
    score_tables = {
        "accuracy": rules.accuracy.output.accuracy,
        "novel_accuracy": rules.accuracy.output.novels,
        "confusion": rules.all_authors.output.confusion,
        "all_authors": rules.all_authors.output.novels,
    }
    scored = list(plan.scored_methods)
    files = {name: expand(pattern, experiment=scored) for name, pattern in score_tables.items()}
    files["roster"] = MANIFEST
    files["novel_distances"] = expand(rules.novel_distances.output, experiment=list(plan.methods))
    files["comparison"] = rules.compare_methods.output.comparison
    files["differences"] = rules.compare_methods.output.differences
    if settings.corpus in ("novelists", "corenlp2018"):
        files["printed"] = TABLE1
    if plan.uses_reference_novels:
        files["novel_distances"] = rules.place_among_landmarks.output.distances
        files["landmarks"] = rules.place_among_landmarks.output.reference_manifest
    return {f"results__{name}": paths for name, paths in files.items()}


def get_group_rows(wildcards):
    return plan.experiment_groups[wildcards.experiment_group]


def get_perturbation_files(wildcards):
    spec = experiments[wildcards.experiment].spec
    novels = [*books.get_ids(), *books.originals.values()]
    files = get_book_files(novels, set(spec.inputs) - {"words"})
    if "words" in spec.inputs:
        # The words are counted again after each perturbation.
        files["books__texts"] = expand(TEXT, novel=novels)
    return files


def get_background_novels(wildcards):
    """Return the books of the backgrounds, each by its row in resources/reference.npz."""
    if settings.corpus != "reference" or settings.unknown:
        sys.exit("\nThe target background needs --config corpus=reference, and no unknown book.\n")
    listed = {tuple(row.values()) for row in read_records(RESOURCES / "background.tsv")}
    novels = enumerate(books.corpora["study"].novels)
    return {row: n for row, n in novels if (n.author, n.title, n.language) in listed}


def get_background_files(wildcards):
    novels = [novel.id for novel in get_background_novels(wildcards).values()]
    return {
        "books__metadata": expand(TEXT_METADATA, novel=novels),
        "books__texts": expand(TEXT, novel=novels),
    }
