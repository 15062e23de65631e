# The wildcards, resources and parameters that the rules share.
#
# Every rule runs a module of workflow_scripts/jobs/. `job_params` passes it the rule's named inputs
# and outputs and its parameters, and reruns it when the parameters or its code change.

import re
import sys

from snakemake.settings.types import DeploymentMethod

from novel_topology.corpus.builtin import RESOURCES
from novel_topology.corpus.checksums import compute_book_checksum
from novel_topology.report.contents import list_figure_names
from orchestration.planning import reporting
from orchestration.planning.job_params import JOB_COMMAND, build_hashed_params

books, settings, steps, experiments = plan.books, plan.settings, plan.steps, plan.experiments

USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
TABLE1 = local(str(RESOURCES / "table1.tsv"))
REFERENCE_CHECKSUM = compute_book_checksum(RESOURCES / "reference.npz")
FIGURES = list_figure_names(
    list(plan.methods), casts=plan.uses_cast, scores=bool(plan.scored_methods)
)
MANIFEST = "results/rosters/study.json"
# Three rules write these, each for one source of mentions.
MENTIONS = "results/mentions/{novel}.tsv"
MENTION_METADATA = "results/mentions/{novel}.json"
TEXT = "results/texts/{novel}.txt"
TEXT_METADATA = "results/texts/{novel}.json"


def match_any(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    novel="[a-z0-9_-]+",
    corpus=match_any(books.corpora),
    experiment=match_any(experiments),
    experiment_group=match_any(plan.experiment_groups),
    step="top[0-9]+-[0-9a-f]+",


def job_params(job_name, **values):
    return build_hashed_params("python" if USES_CONDA else sys.executable, job_name, **values)


def scale_resource(base, per_mb=0, per_novel=0):
    """Return a resource that follows the input `text` or the corpus, and doubles on each retry."""
    fixed = base + per_novel * len(books.get_ids())
    if per_mb:
        return lambda wildcards, input, attempt: int(
            (fixed + per_mb * Path(input.text).stat().st_size / 1e6) * 2 ** (attempt - 1)
        )
    return lambda wildcards, attempt: int(fixed * 2 ** (attempt - 1))


def get_book_params(get_corpus=lambda wildcards: "study"):
    """Return the parameters of a job's `StoredBooks`."""
    return {
        "books__corrections": lambda w: books.get_corrections(books.get_ids(get_corpus(w))),
        "books__ner": lambda w: books.get_ner(get_corpus(w)),
    }


def get_source_params(job_name, **values):
    """Return the params of a job that reads a `BookSource`. Moving the file reruns nothing."""
    return job_params(
        job_name,
        source__content=lambda w: books.get_content(w.novel),
        unhashed={"source__path": lambda job: books.novels[job.wildcards.novel].path},
        **values,
    )


def has_gpu(job):
    return bool(job.resources.get("gpu")) or "gpu" in str(job.resources.get("gres"))


def get_experiment_params(job_name, **values):
    """Return the params of a job that reads the `StoredFeatures` of the wildcard `experiment`."""
    return job_params(
        job_name, features__needs=lambda w: experiments[w.experiment].spec.needs, **values
    )


def get_method_params(names):
    needs = {f"features__{name}__needs": experiments[name].spec.needs for name in names}
    return needs | {"models": {name: experiments[name].spec.model for name in names}}
