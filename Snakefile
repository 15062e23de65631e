# Attribute novels to authors from the shape of their casts. README.md says how to run it.

import sys
from pathlib import Path

import snakemake
from packaging.specifiers import SpecifierSet

# workflow_scripts/orchestration/patches/ uses Snakemake's private API. pyproject.toml has
# the same ranges, but a host that uses conda for the rules need not have installed the package.
SNAKEMAKE_RANGE = ">=9.27,<9.28"
if snakemake.__version__ not in SpecifierSet(SNAKEMAKE_RANGE):
    sys.exit(
        f"Snakemake {snakemake.__version__} is not supported. "
        f"Install a supported version with: pip install 'snakemake{SNAKEMAKE_RANGE}'"
    )
if sys.version_info[:2] != (3, 14):
    sys.exit(f"Python {sys.version.split()[0]} is not supported. Run Snakemake on Python 3.14.")

ROOT = Path(workflow.snakefile).resolve().parent
sys.path.insert(0, str(ROOT / "workflow_scripts"))

from orchestration.console.handler import install_log_handler, log_planning_notes
from orchestration.output_patterns import OutputPatterns
from orchestration.patches.job_records import patch_job_records
from orchestration.patches.quoting import patch_interpreter_quoting
from orchestration.patches.timers import patch_scheduler_timers
from orchestration.planning.drift import check_drift
from orchestration.planning.plan import WorkflowPlan
from orchestration.runtime.context import exit_on_input_error
from orchestration.slurm_polling import check_slurm_polling
from orchestration.tagger_installation import install_tagger_if_needed

install_log_handler(workflow)
patch_scheduler_timers()
patch_interpreter_quoting()

# The plan merges `config` into config.yaml itself, since `configfile:` is skipped in a module.
with exit_on_input_error():
    plan = WorkflowPlan(ROOT / "config.yaml", config)
    check_drift(plan, is_submitting=workflow.is_main_process)
log_planning_notes(plan.notes)

output_patterns = OutputPatterns(rules, plan.experiment_groups)
patch_job_records(output_patterns)


include: "rules/common.smk"
include: "rules/inputs.smk"
include: "rules/books.smk"
include: "rules/mentions.smk"
include: "rules/manifest.smk"
include: "rules/diagrams.smk"
include: "rules/signatures.smk"
include: "rules/evaluation.smk"
include: "rules/attribution.smk"
include: "rules/casts.smk"
include: "rules/profiles.smk"
include: "rules/report.smk"
include: "rules/experiments.smk"
include: "rules/robustness.smk"
include: "rules/resources.smk"


rule all:
    """Run every method on the corpus, and write the report."""
    default_target: True
    input:
        rules.report.output,
        rules.write_networks.output if plan.uses_cast else [],


onstart:
    with exit_on_input_error():
        check_slurm_polling(workflow)
    install_tagger_if_needed(workflow)


with exit_on_input_error():
    # A module may have put a prefix before results/.
    results_directory = Path(rules.report.output[0]).parent
    output_patterns.check_sources(plan.books.list_sources(), results_directory)
