# In: mention tables. Out: the paper's distances between novels (Eq. 1 to 4).
#
# The wildcard `step` identifies a stage's parameters, together with those of the stages before it.


rule character_distances:
    """Measure how closely the cast's mentions fall (Eq. 1 to 3)."""
    input:
        mentions=MENTIONS,
        metadata=MENTION_METADATA,
    output:
        distances="results/character_distances/{step}/{novel}.tsv",
    log:
        "results/logs/character_distances/{step}/{novel}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(3),
    params:
        **job_params(
            "compute_character_distances",
            params=lambda w: steps[w.step],
            corrections=lambda w: books.get_corrections([w.novel])[w.novel],
        ),
    shell:
        JOB_COMMAND


rule diagrams:
    """Compute the Rips persistence diagrams of a cast, with GUDHI."""
    input:
        distances=lambda w: expand(
            rules.character_distances.output.distances,
            step=plan.get_step_name(steps[w.step].distances),
            novel=w.novel,
        )[0],
    output:
        diagram="results/diagrams/{step}/{novel}.tsv",
    log:
        "results/logs/diagrams/{step}/{novel}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500),
        runtime=scale_resource(3),
    params:
        **job_params("compute_diagram", max_dimension=lambda w: steps[w.step].max_dimension),
    shell:
        JOB_COMMAND


rule matrix_block:
    """Compare every pair of novels in one block of the matrix (Eq. 4)."""
    input:
        unpack(get_block_diagram_files),
    output:
        block="results/matrices/{corpus}/{step}/{block}.npy",
    log:
        "results/logs/matrix_block/{corpus}/{step}/{block}.log",
    wildcard_constraints:
        block="[0-9]+-[0-9]+",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(1000),
        runtime=scale_resource(20),
    params:
        **job_params("compute_matrix_block", params=lambda w: steps[w.step]),
    shell:
        JOB_COMMAND


rule matrix:
    """Join the blocks."""
    input:
        blocks=lambda w: expand(rules.matrix_block.output, block=plan.list_blocks(w.corpus), **w),
    output:
        matrix="results/matrices/{corpus}/{step}/distances.npy",
    log:
        "results/logs/matrix/{corpus}/{step}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=scale_resource(500, per_novel=0.3),
        runtime=scale_resource(10),
    params:
        **job_params(
            "join_matrix_blocks",
            novel_count=lambda w: len(books.get_ids(w.corpus)),
            block_size=settings.diagrams.block,
        ),
    shell:
        JOB_COMMAND
