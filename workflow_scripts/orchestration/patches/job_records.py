"""Accept an output only if its job has a record, and replace it only if the workflow wrote it.

Unpatched, Snakemake can treat results from earlier settings as up to date:

- It records a failed job as if it had succeeded, and then ignores that the output is missing.
- It keeps the old record while a job runs, and a cluster job can outlive the run that would
  replace that record.
- It accepts any output that has no record, as when `.snakemake` was deleted.

It also deletes whatever exists at a job's output path. Its only hook before the jobs, `onstart`,
does not run in a module, and the file names cannot contain a digest because users rely on them.
So three of its methods are wrapped, with an effect on this workflow's rules only.
"""

import os
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.dag import DAG
from snakemake.jobs import Job
from snakemake.logging import logger

from orchestration.output_manifest import OutputManifest, check_overwrites, split_results_path
from orchestration.output_patterns import OutputPatterns
from orchestration.runtime.context import exit_on_input_error

_RULES_DIRECTORY = Path(__file__).resolve().parents[3] / "rules"

_original_remove_existing_output = Job.remove_existing_output
_original_postprocess = Job.postprocess
_original_init_dag = DAG.init


def patch_job_records(output_patterns: OutputPatterns) -> None:
    """Install the patch. `output_patterns` identifies the files that version 0.1 wrote."""

    async def init_dag(dag: Any, *args: Any, **kwargs: Any) -> None:
        await _original_init_dag(dag, *args, **kwargs)
        if dag.workflow.is_main_process:
            await _force_unrecorded_outputs(dag)
            _protect_user_files(dag, output_patterns)

    Job.remove_existing_output = _remove_record_and_output
    Job.postprocess = _postprocess_job
    DAG.init = init_dag


async def _remove_record_and_output(job: Any) -> None:
    if _is_project_rule(job.rule):
        job.dag.workflow.persistence.cleanup(job)
        for path in _list_written_paths(job):
            OutputManifest.from_output(path).register_output(path)
    await _original_remove_existing_output(job)


async def _postprocess_job(job: Any, *, error: bool = False, **kwargs: Any) -> None:
    if not _is_project_rule(job.rule):
        await _original_postprocess(job, error=error, **kwargs)
    elif error:
        await _discard_failed_job(job)
    else:
        await _original_postprocess(job, error=False, **kwargs)
        for path in map(str, job.output):
            if Path(path).is_file():
                OutputManifest.from_output(path).record_checksum(path)


async def _discard_failed_job(job: Any) -> None:
    workflow = job.dag.workflow
    workflow.persistence.cleanup(job)
    if workflow.execution_settings.keep_incomplete:
        return
    await job.cleanup(())
    for path in map(str, job.output):
        if not os.path.lexists(path):
            OutputManifest.from_output(path).unregister_output(path)


async def _force_unrecorded_outputs(dag: Any) -> None:
    outputs = []
    for job in dag.jobs:
        is_skipped = _is_project_rule(job.rule) and not dag.needrun(job)
        if is_skipped and not dag.workflow.persistence.has_metadata(job):
            outputs += job.output
    if outputs:
        logger.info(f"{min(outputs)} has no record of a successful job, so it is recomputed.")
        dag.forcefiles.update(outputs)
        await dag.update_needrun()


def _protect_user_files(dag: Any, output_patterns: OutputPatterns) -> None:
    jobs = [job for job in dag.needrun_jobs() if _is_project_rule(job.rule)]
    paths = [path for job in jobs for path in _list_written_paths(job)]
    for results_directory in {split_results_path(path)[0] for path in paths}:
        manifest = OutputManifest(results_directory)
        # Version 0.1 wrote no manifest, so the logs must identify its outputs.
        if not manifest.directory.exists() and output_patterns.has_job_logs(results_directory):
            if dag.workflow.dryrun:
                return
            manifest.create(output_patterns.list_logged_outputs(results_directory))
    with exit_on_input_error():
        check_overwrites(paths)


@cache
def _is_project_rule(rule: Any) -> bool:
    """Return False for a rule of a workflow that imports this one."""
    return Path(rule.snakefile).resolve().parent == _RULES_DIRECTORY


def _list_written_paths(job: Any) -> list[str]:
    return [str(path) for path in [*job.output, *job.log]]
