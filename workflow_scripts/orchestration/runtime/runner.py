"""Import a job's module, convert its JSON arguments to their annotated types, and call it."""

import gc
import json
import sys
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from novel_topology.ner.garbage_collection import pause_garbage_collection
from orchestration.runtime.context import open_job_context


def run_job(job_name: str, log_path: Path, arguments: str) -> None:
    """Call `main` of the module `jobs.<job_name>` with the JSON object `arguments`."""
    # A log's path is results/logs/RULE/WILDCARD/...
    _, _, job_path = str(log_path.with_suffix("")).rpartition("results/logs/")
    with open_job_context(log_path, label=job_path.replace("/", " ")):
        # Imports allocate many permanent objects. Scanning them during the imports, and again at
        # exit, would take a fifth of a short job.
        with pause_garbage_collection(freeze=True):
            main = import_module(f"jobs.{job_name}").main
        main(**decode_arguments(arguments, get_type_hints(main)))
    # Triton, which Flair imports, would report its frozen objects as leaks.
    if "triton" not in sys.modules:
        gc.freeze()


def decode_arguments(arguments: str, types: dict[str, Any]) -> dict[str, Any]:
    """Invert `encode_arguments`, given each argument's type."""
    return {
        name: msgspec.convert(value, types[name], str_keys=True, dec_hook=_decode_custom_type)
        for name, value in json.loads(arguments).items()
    }


def _decode_custom_type(annotation: Any, value: Any) -> Any:
    if annotation is object:
        return value
    if annotation is Path:
        return Path(value)
    # A base class stands for the dataclass among its subclasses that has these fields.
    for subclass in annotation.__subclasses__():
        if {field.name for field in fields(subclass)} == set(value):
            return msgspec.convert(value, subclass)
    raise NotImplementedError(f"Cannot convert {value!r} to {annotation.__name__}.")
