"""The registry, and the independence of the languages."""

import ast
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from novel_topology import lang, read_book
from novel_topology.characters.first_names import load_name_sexes
from novel_topology.lang.language import Language, Regex
from novel_topology.lang.registry import LANGUAGE_MODULES, get_language
from novel_topology.ner.candidates import find_candidate_spans
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.spelling import group_by_name
from novel_topology.text.document import TokenizedDocument
from novel_topology.text.marks import Mark, find_marked_positions

ALL_CODES = [*LANGUAGE_MODULES, ""]
# Its title "ben" and its heading "interlude" are a name and a plain word in ENGLISH_TEXT.
TOY_MODULE = """
from novel_topology.lang.language import Headings, Language, Titles, parse_words

LANGUAGE = Language(
    code="zz",
    common_words=parse_words("ka lo"),
    fold_case=lambda word: word.replace("I", "ı").lower(),
    titles=Titles(male=parse_words("ben"), abbreviated=parse_words("ben")),
    headings=Headings(unit="zib", ending="interlude$"),
)
"""
TOY_PARAGRAPH = "Ka lo Ben. Tamu ka miro lo. Imi ka lo sefa."
TOY_TEXT = "\n\n".join(["MIRO", "ZIB 1", *[TOY_PARAGRAPH] * 40, "INTERLUDE"])
ENGLISH_TEXT = "It was late, and she had waited for Ben. Then he came with Ben Tamu.\n\n" * 30
ENGLISH_TEXT += "INTERLUDE"


@pytest.fixture
def register_toy_language(tmp_path, monkeypatch):
    """Return a function that adds one module to the package and one entry to the registry."""

    def register():
        (tmp_path / "zz.py").write_text(TOY_MODULE, encoding="utf-8")
        monkeypatch.setattr(lang, "__path__", [*lang.__path__, str(tmp_path)])
        monkeypatch.setitem(LANGUAGE_MODULES, "zz", ".zz")
        get_language.cache_clear()

    yield register
    get_language.cache_clear()
    sys.modules.pop(f"{lang.__name__}.zz", None)


def read_text(directory, text):
    path = directory / "book.txt"
    path.write_text(text, encoding="utf-8")
    return read_book(path)


def find_candidate_names(text, code):
    document = TokenizedDocument(text, get_language(code))
    spans = find_candidate_spans(document, CapitalizationModel(document), is_person=True)
    return list(group_by_name(document, spans))


def test_registered_language_reaches_every_stage(register_toy_language, tmp_path):
    register_toy_language()
    book = read_text(tmp_path, TOY_TEXT)
    assert book.language == book.record.language == "zz"
    assert book.text.splitlines() == ["ZIB 1", *[TOY_PARAGRAPH] * 40]
    assert book.words["ımi"] == 40
    assert len(find_marked_positions(book.marks, Mark.SENTENCE)) == 1 + 2 * 40
    assert "tamu" in book.record.names
    assert "ben" not in book.record.names
    assert {"ben", "tamu"} & set(find_candidate_names(book.text, "zz")) == {"tamu"}


def test_registered_language_does_not_change_other_languages(register_toy_language, tmp_path):
    def analyze_english():
        book = read_text(tmp_path, ENGLISH_TEXT)
        names = [find_candidate_names(book.text, code) for code in ("en", "", "cs")]
        return book.record, book.text, book.words, book.marks.tolist(), names

    expected = analyze_english()
    assert "ben" in expected[0].names
    register_toy_language()
    assert analyze_english() == expected


def test_get_language_imports_one_language_and_no_third_party_package():
    script = (
        "import sys, novel_topology; before = set(sys.modules);"
        "import novel_topology.lang.detection as detection; detection.get_language('de');"
        "print(*set(sys.modules) - before)"
    )
    paths = f"import sys; sys.path[:] = {sys.path!r};"
    modules = subprocess.check_output([sys.executable, "-c", paths + script], text=True).split()
    imported = {name for name in modules if name.partition(".")[0] not in sys.stdlib_module_names}
    suffixes = ("", ".de", ".detection", ".language", ".registry")
    assert imported == {lang.__name__ + suffix for suffix in suffixes}


@pytest.mark.parametrize("module", [*LANGUAGE_MODULES.values(), ".xx"])
def test_language_module_imports_only_the_field_definitions(module):
    source = Path(lang.__file__).with_name(f"{module[1:]}.py").read_text(encoding="utf-8")
    nodes = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert {getattr(node, "module", None) for node in nodes} == {Language.__module__}


def test_get_language_gives_fallback_data_to_an_unregistered_code():
    unknown, czech = get_language(""), get_language("cs")
    assert (unknown.code, czech.code) == ("", "cs")
    assert czech is get_language("cs")
    assert czech.titles is unknown.titles
    assert unknown.tagging.supports_english_model
    assert not czech.tagging.supports_english_model


@pytest.mark.parametrize("code", ALL_CODES)
def test_language_data_is_consistent(code):
    language = get_language(code)
    titles = language.titles
    assert language.code == code
    assert bool(load_name_sexes(language)) == bool(language.first_names.faker_locales)
    assert not titles.male & titles.female
    for group in fields(titles):
        if isinstance(words := getattr(titles, group.name), frozenset):
            assert words <= titles.words, group.name
    assert {
        *titles.spellings,
        *titles.rank_by_title,
    } <= titles.male | titles.female | titles.neutral


@pytest.mark.parametrize("code", ALL_CODES)
def test_language_patterns_compile_and_reject_the_empty_string(code):
    groups = [value for value in vars(get_language(code)).values() if is_dataclass(value)]
    patterns = [
        getattr(g, field.name) for g in groups for field in fields(g) if field.type is Regex
    ]
    assert len(patterns) > 30
    assert [pattern for pattern in patterns if re.match(pattern, "")] == []
