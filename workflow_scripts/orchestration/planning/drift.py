"""Stop a cluster job that would compute from other books or settings than its run recorded."""

import os

from novel_topology.errors import InputError
from orchestration.planning.books import stat_files, stat_model_files
from orchestration.planning.digests import compute_digest
from orchestration.planning.plan import WorkflowPlan

# It holds several digests, since a workflow can import this one more than once.
_ENVIRONMENT_VARIABLE = "NOVEL_TOPOLOGY_PLANS"


def check_drift(plan: WorkflowPlan, *, is_submitting: bool) -> None:
    """Raise InputError in a cluster job whose plan differs from the submitted one.

    A cluster job plans again, perhaps hours after its submission. The submitting process
    therefore exports the digest of its plan, and each job compares its own.
    """
    books = plan.books
    files = stat_files(books.list_sources()), stat_model_files(plan.settings.ner.model)
    digest = compute_digest(
        (plan.settings, books.corpora["study"].novels, books.corrections, files)
    )
    submitted = os.environ.get(_ENVIRONMENT_VARIABLE, "").split()
    if is_submitting:
        os.environ[_ENVIRONMENT_VARIABLE] = " ".join([*submitted, digest])
    elif submitted and digest not in submitted:
        raise InputError("The settings or the corpus changed during the run. Run it again.")
