import re

import pytest
import yaml

from novel_topology.errors import InputError
from novel_topology.settings import flatten_settings
from orchestration.planning.settings import WorkflowSettings, load_settings
from support.workflow import ROOT

CONFIG = ROOT / "config.yaml"


def test_config_yaml_lists_every_setting_with_its_default():
    names = set()
    for name, value in yaml.safe_load(CONFIG.read_bytes()).items():
        is_section = isinstance(value, dict) and name != "grid"
        names |= {f"{name}.{key}" for key in value} if is_section else {name}
    assert names == flatten_settings(WorkflowSettings()).keys()
    assert repr(load_settings(CONFIG, {})) == repr(WorkflowSettings())


def test_config_yaml_has_a_comment_on_every_setting():
    lines = CONFIG.read_text().splitlines()
    assert not [line for line in lines if re.match(r" *\w+: ", line) and " # " not in line]


@pytest.mark.parametrize("text", ["", "cv:\n", "cv:\n  seed: 2018\ngrid:\n", "# All gone.\n"])
def test_setting_deleted_from_config_yaml_keeps_its_default(tmp_path, text):
    (tmp_path / "config.yaml").write_text(text)
    assert load_settings(tmp_path / "config.yaml", {}) == WorkflowSettings()


def test_overrides_replace_single_values_of_a_section_but_the_whole_grid(tmp_path):
    (tmp_path / "config.yaml").write_text("cv: {seed: 1, folds: 3}\ngrid: {cv.seed: [1, 2]}\n")
    settings = load_settings(tmp_path / "config.yaml", {"cv": {"seed": 2}, "grid": {"cv.folds": 4}})
    assert (settings.cv.seed, settings.cv.folds, settings.grid) == (2, 3, {"cv.folds": (4,)})


def test_command_line_strings_are_converted_to_each_settings_type():
    overrides = {"cv": {"seed": "7"}, "characters": {"epsilon": "1e-2"}, "precomputed": "false"}
    overrides |= {"methods": "paper", "corpus": 1984, "mirror": None, "unknown": [1984, "a.txt"]}
    overrides |= {"grid": {"cv.folds": ["5", 4.0, "4.0"]}, "ner": {"revision": 1234567}}
    settings = load_settings(CONFIG, overrides)
    assert (settings.cv.seed, settings.characters.epsilon, settings.precomputed) == (7, 0.01, False)
    assert (settings.methods, settings.corpus, settings.mirror) == (("paper",), "1984", "")
    assert (settings.unknown, settings.ner.revision) == (("1984", "a.txt"), "1234567")
    assert repr(settings.grid) == "{'cv.folds': (5, 4)}"


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"cv": {"neighbours": 3}}, "cv.neighbours is unknown. Try: neighbors"),
        ({"corpos": "x"}, "corpos is unknown. Try: corpus"),
        ({"cv": {"folds": "2.5"}}, "cv.folds is '2.5'. Input should be a valid integer"),
        ({"cv": {"folds": True}}, "cv.folds is True"),
        ({"characters": {"epsilon": "nan"}}, "characters.epsilon is 'nan'"),
        ({"characters": {"top": 101}}, "characters.top is 101. .* less than or equal to 100"),
        ({"cv": 3}, "cv is 3. Input should be a mapping"),
        ({"grid": 3}, "grid is 3. Input should be a mapping"),
        ({"precomputed": "maybe"}, "precomputed is 'maybe'. Input should be a valid boolean"),
        ({"ner": {"mode": "quick"}}, "ner.mode is 'quick'. .*'survey' or 'exhaustive'"),
        ({"corpus": ""}, "corpus is ''. Input should not be empty"),
        ({"corpus": ["a", "b"]}, "corpus is .* valid string"),
        ({"gutenberg": "mirror"}, "gutenberg is 'mirror'. .*URL"),
        ({"methods": ["papr"]}, "'papr' is not one of"),
        ({"methods": ["paper", "paper"]}, "each once"),
        ({"grid": {"ner.model": ["a"]}}, "ner.model cannot be varied"),
        ({"grid": {"cv.seed": []}}, "grid.cv.seed is .* at least 1 item"),
        ({"grid": {"characters.top": [1]}}, "grid.characters.top is 1. Input should be greater"),
    ],
)
def test_invalid_setting_is_reported_by_name(overrides, message):
    with pytest.raises(InputError, match=message):
        load_settings(CONFIG, overrides)


def test_all_invalid_settings_are_reported_at_once():
    with pytest.raises(InputError, match=r"(?s)cv\.folds is 1.*corpos is unknown"):
        load_settings(CONFIG, {"cv": {"folds": 1}, "corpos": "x"})
