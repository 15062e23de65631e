"""Turn a rule's files and parameters into the command that runs its job."""

import json
import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from orchestration.planning.digests import SCRIPTS, compute_code_digest, compute_digest

# The shell command of every rule. The arguments go through standard input, since those of a large
# corpus exceed the operating system's limit for a command line. The braces keep them out of the
# message that bash prints when a job is killed.
JOB_COMMAND = "{{ {params.command} {log:q}; }} <<< {params.arguments:q}"


def build_hashed_params(
    interpreter: str, job_name: str, *, unhashed: Mapping[str, Any] | None = None, **hashed: Any
) -> dict[str, Callable[..., str]]:
    """Build the params that `JOB_COMMAND` needs.

    The job's `main` receives the rule's named inputs and outputs and these values as keyword
    arguments. A name such as `books__marks` is the field `marks` of the argument `books`. An input
    takes precedence over a value of the same name.

    Snakemake compares neither dataclasses nor imported modules, and it ignores param functions
    that take `input`. So the digest alone decides whether the params have changed.

    Parameters
    ----------
    interpreter : str
        The Python executable.
    job_name : str
        A module of jobs/.
    unhashed : mapping, optional
        Values whose change must not rerun the job. Each may be a function of an object with the
        job's `wildcards`, `output`, `threads` and `resources`.
    **hashed
        Values whose change reruns the job. Each may be a function of the wildcards. A name with a
        leading underscore is not passed to the job.

    Returns
    -------
    dict
        The params `command`, `arguments` and `digest`.
    """
    command = shlex.join([interpreter, str(SCRIPTS / "run_job.py"), job_name])

    def compute_job_digest(wildcards: Any) -> str:
        return compute_digest([compute_code_digest(job_name), _evaluate_all(hashed, wildcards)])

    def format_arguments(
        wildcards: Any, input: Any, output: Any, threads: int, resources: Any
    ) -> str:
        job = SimpleNamespace(
            wildcards=wildcards, output=output, threads=threads, resources=resources
        )
        passed = {name: value for name, value in hashed.items() if not name.startswith("_")}
        values = _evaluate_all(passed, wildcards) | _evaluate_all(unhashed or {}, job)
        return encode_arguments(values | dict(input.items()) | dict(output.items()))

    return {
        "command": lambda wildcards, input: command,
        "arguments": format_arguments,
        "digest": compute_job_digest,
    }


def encode_arguments(values: Mapping[str, Any]) -> str:
    """Serialize a job's arguments as JSON, nested at each double underscore in their names."""
    arguments: dict[str, Any] = {}
    for name, value in values.items():
        *parent_keys, key = name.split("__")
        parent = arguments
        for parent_key in parent_keys:
            parent = parent.setdefault(parent_key, {})
        parent[key] = value
    return json.dumps(arguments, default=_encode_custom_type)


def _encode_custom_type(value: object) -> object:
    return str(value) if isinstance(value, Path) else vars(value)


def _evaluate_all(values: Mapping[str, Any], argument: object) -> dict[str, Any]:
    return {name: value(argument) if callable(value) else value for name, value in values.items()}
