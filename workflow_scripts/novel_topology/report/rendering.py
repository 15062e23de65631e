"""Render the Jinja templates. Every value is HTML-escaped unless it is `Markup`."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from novel_topology import formatting

_MAX_FILE_STEM_LENGTH = 40


def render_template(template_name: str, **context: object) -> str:
    """Render a file of templates/. A variable that `context` lacks raises `UndefinedError`."""
    return _get_environment().get_template(template_name).render(context)


def _format_file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower())[:_MAX_FILE_STEM_LENGTH]


def _capitalize_first(text: str) -> str:
    """Unlike `str.capitalize`, keep the case of the other letters."""
    return text[:1].upper() + text[1:]


@cache
def _get_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        capitalize_first=_capitalize_first,
        format_confidence=formatting.format_confidence,
        format_coordinate="{:.1f}".format,
        format_count=formatting.format_count,
        format_file_stem=_format_file_stem,
        format_integer="{:,}".format,
        format_list=formatting.format_list,
        format_percent=formatting.format_percent,
        format_relative_path=formatting.format_relative_path,
        format_significant="{:.3g}".format,
        truncate_text=formatting.truncate_text,
    )
    return environment
