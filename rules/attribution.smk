# In: the methods' features, or the books. Out: rankings and verdicts for books without an author.

from novel_topology.verification.feature_sets import BACKGROUND_FILES

CROSS_LINGUAL_METHODS = [
    name for name, experiment in plan.scored_methods.items() if "words" not in experiment.spec.needs
]


rule across_languages:
    """Attribute each known book from those in other languages, without its own translation."""
    input:
        MANIFEST,
        **get_method_files(CROSS_LINGUAL_METHODS),
    output:
        scores="results/languages.tsv",
        novels="results/languages_novels.tsv",
    log:
        "results/logs/across_languages.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10, per_novel=0.01),
    params:
        **job_params(
            "attribute_across_languages",
            **get_method_params(CROSS_LINGUAL_METHODS),
            confidence=settings.statistics.confidence,
        ),
    shell:
        JOB_COMMAND


rule attribute:
    """Rank the candidates for each book without an author."""
    input:
        MANIFEST,
        **get_method_files(plan.scored_methods),
        comparison=rules.compare_methods.output.comparison,
    output:
        attribution="results/attribution.tsv",
    log:
        "results/logs/attribute.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10),
    params:
        **job_params("rank_candidates", **get_method_params(plan.scored_methods)),
    shell:
        JOB_COMMAND


rule verdicts:
    """Decide whether each book without an author is by a candidate, by none, or by several."""
    input:
        unpack(get_verdict_files),
    output:
        verdicts="results/verdicts.tsv",
        passages="results/passages.tsv",
        candidates="results/verdicts/candidates.tsv",
        evidence="results/verdicts/evidence.tsv",
        usual_scores="results/verdicts/usual_scores.tsv",
    log:
        "results/logs/verdicts.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(700, per_novel=3 * plan.has_verdicts),
        runtime=scale_resource(10, per_novel=0.02),
    params:
        **job_params(
            "give_verdicts",
            **(get_book_params() if plan.has_verdicts else {}),
            _backgrounds=lambda w: [
                compute_book_checksum(RESOURCES / path) for path in BACKGROUND_FILES.values()
            ],
        ),
    shell:
        JOB_COMMAND
