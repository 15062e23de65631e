"""Install the tagger before the first job, on the host that has the terminal and the network."""

from typing import Any

from snakemake.settings.types import DeploymentMethod

from novel_topology.ner.installation import require_tagger
from orchestration.console.handler import log_announcement
from orchestration.runtime.context import exit_on_input_error

_TAGGER_RULES = {"fetch_model", "tag_mentions"}


def install_tagger_if_needed(workflow: Any) -> None:
    """Install the tagger if a scheduled job needs it and conda does not provide it.

    Call this from `onstart`, which a dry run skips. A module has no `onstart`, so there the jobs
    install the tagger themselves.
    """
    uses_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
    scheduled_rules = {job.rule.name for job in workflow.dag.needrun_jobs()}
    if scheduled_rules & _TAGGER_RULES and not (uses_conda or workflow.touch):
        with exit_on_input_error():
            require_tagger(log_announcement)
