"""Resolve a language code to its `Language`, and import only that language's module."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from novel_topology.lang.language import Language, Tagging

# To add a language, write a module that defines `LANGUAGE`, and append it here.
# Detection tries the languages in this order.
LANGUAGE_MODULES = {
    "en": ".en",
    "fr": ".fr",
    "da": ".da",
    "de": ".de",
    "es": ".es",
    "it": ".it",
    "nl": ".nl",
    "pl": ".pl",
    "pt": ".pt",
    "ru": ".ru",
}
_FALLBACK_MODULE = ".xx"


@cache
def get_language(code: str) -> Language:
    """Return the data of a language.

    Parameters
    ----------
    code : str
        An ISO 639-1 code, or "" if the language is unknown.

    Returns
    -------
    Language
        The same object for the same `code`. An unknown or unregistered language gets the fixed
        data of the module `xx`.
    """
    module = import_module(LANGUAGE_MODULES.get(code, _FALLBACK_MODULE), __package__)
    language: Language = module.LANGUAGE
    if language.code == code:
        return language
    # An unknown language may be English, but an unregistered one is not.
    return replace(language, code=code, tagging=Tagging())
