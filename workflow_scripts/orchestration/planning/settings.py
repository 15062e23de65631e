"""The workflow's settings: the library's defaults, then config.yaml, then the user's values."""

import difflib
from collections.abc import Iterator, Mapping
from dataclasses import field, fields, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass

from novel_topology.corpus.builtin import GUTENBERG_MIRROR
from novel_topology.errors import InputError
from novel_topology.methods import METHODS
from novel_topology.settings import FROM_COMMAND_LINE, SECTION_CONFIG, Settings, flatten_settings

Grid = dict[str, tuple[Any, ...]]
_DEFAULT_GRID: Grid = {"characters.top": (5, 10, 20), "characters.epsilon": (0.05, 0.1, 0.2)}
# The experiments of a grid share one corpus and one NER run.
_GRID_SECTIONS = ("characters", "diagrams", "delta", "hybrid", "discriminant", "cv")


def _wrap_scalar(value: object) -> object:
    if isinstance(value, list | tuple):
        return value
    return [] if value in (None, "") else [value]


def _check_methods(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name not in METHODS:
            raise ValueError(f"{name!r} is not one of {', '.join(METHODS)}")
    if not names or len(set(names)) < len(names):
        raise ValueError("Input should name one or more methods, each once")
    return names


def _check_url(url: str) -> str:
    if not url.startswith(("http://", "https://")):
        raise ValueError("Input should be a URL that starts with http:// or https://")
    return url


def _check_not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("Input should not be empty")
    return text


NonBlank = Annotated[str, AfterValidator(_check_not_blank)]
ScalarOrList = BeforeValidator(_wrap_scalar)


@dataclass(frozen=True, config=SECTION_CONFIG)
class WorkflowSettings(Settings):
    """The library's settings, and those that only the workflow has."""

    corpus: NonBlank = "novelists"
    unknown: Annotated[tuple[NonBlank, ...], ScalarOrList] = ()
    group_by: NonBlank = "author"
    corrections: str = ""
    methods: Annotated[tuple[str, ...], ScalarOrList, AfterValidator(_check_methods)] = (
        *("paper", "r2018", "rhythm", "counts", "delta", "hybrid", "cadence"),
    )
    precomputed: bool = True
    mirror: str = ""
    gutenberg: Annotated[str, AfterValidator(_check_url)] = GUTENBERG_MIRROR
    grid: dict[str, Annotated[tuple[Any, ...], ScalarOrList, Field(min_length=1)]] = field(
        default_factory=lambda: _DEFAULT_GRID
    )


def load_settings(config_path: Path, overrides: Mapping[str, Any]) -> WorkflowSettings:
    """Read and validate the settings, and report all invalid values in one InputError.

    Parameters
    ----------
    config_path : Path
        The workflow's config.yaml.
    overrides : mapping
        Snakemake's `config`. It replaces single values within a section, but a whole `grid`.

    Returns
    -------
    WorkflowSettings
    """
    values: dict[str, Any] = {}
    for layer in (_read_config(config_path), overrides):
        _merge_layer(values, layer, WorkflowSettings)
    problems: list[str] = []
    settings = _validate_values(WorkflowSettings, values, "", problems)
    grid = dict(_validate_grid(settings, problems)) if settings else {}
    if problems or not settings:
        raise InputError("\n".join(f"Setting {problem}" for problem in dict.fromkeys(problems)))
    return replace(settings, grid=grid)


def _read_config(path: Path) -> Mapping[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path}: invalid YAML.\n{error}") from error
    if not isinstance(content, Mapping):
        raise InputError(f"{path}: expected a mapping, with lines such as `corpus: novelists`.")
    return content


def _merge_layer(values: dict[str, Any], layer: Mapping[Any, Any], schema: Any) -> None:
    defaults = {setting.name: setting.default for setting in fields(schema)}
    for key, value in layer.items():
        default = defaults.get(key)
        if (is_dataclass(default) or key == "grid") and value in (None, {}):
            continue
        if is_dataclass(default) and isinstance(value, Mapping):
            if not isinstance(values.get(key), dict):
                values[key] = {}
            _merge_layer(values[key], value, default)
        else:
            values[str(key)] = _restore_text(value) if isinstance(default, str | tuple) else value


def _restore_text(value: Any) -> Any:
    """Undo YAML's typing of a text setting, such as a directory named 1984."""
    if isinstance(value, list | tuple):
        return list(map(str, value))
    if isinstance(value, Mapping):
        return value
    return "" if value is None else str(value)


def _validate_values[T](
    schema: type[T], values: Mapping[str, Any], prefix: str, problems: list[str]
) -> T | None:
    """Return the validated dataclass, or else append the errors to `problems`."""
    try:
        # Snakemake's --config passes nested numbers as strings.
        return TypeAdapter(schema).validate_python(values, context=FROM_COMMAND_LINE)
    except ValidationError as error:
        problems += [prefix + _format_error(schema, details) for details in error.errors()]
        return None


def _format_error(schema: Any, details: Mapping[str, Any]) -> str:
    keys = [key for key in details["loc"] if isinstance(key, str)]
    name = ".".join(keys)
    if details["type"] == "unexpected_keyword_argument":
        section = getattr(schema, keys[0]) if len(keys) > 1 else schema
        valid_keys = [setting.name for setting in fields(section)]
        suggestions = difflib.get_close_matches(keys[-1], valid_keys) or valid_keys
        return f"{name} is unknown. Try: {', '.join(suggestions)}."
    cause = details["msg"].removeprefix("Value error, ")
    if details["type"] in ("dataclass_type", "dict_type"):
        cause = "Input should be a mapping of settings"
    return f"{name} is {details['input']!r}. {cause}."


def _validate_grid(
    settings: WorkflowSettings, problems: list[str]
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Yield each varied setting with its distinct values, converted to the setting's type."""
    valid_names = flatten_settings(settings).keys() - {"characters.fewest"}
    for name, values in settings.grid.items():
        section_name, _, key = name.partition(".")
        if name not in valid_names or section_name not in _GRID_SECTIONS:
            problems.append(
                f"grid: {name} cannot be varied. Name a setting such as characters.top, "
                f"from {', '.join(_GRID_SECTIONS)}."
            )
            continue
        schema, prefix = type(getattr(settings, section_name)), f"grid.{section_name}."
        sections = [_validate_values(schema, {key: value}, prefix, problems) for value in values]
        yield name, tuple(dict.fromkeys(getattr(section, key) for section in sections if section))
