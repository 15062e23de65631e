import numpy as np
import pytest

from novel_topology.settings import Characters, Ner, Settings, flatten_settings


def test_changed_replaces_only_the_named_values():
    before = flatten_settings(Settings())
    after = flatten_settings(Settings().changed({"characters.top": 20, "cv.seed": 1}))
    assert after == before | {"characters.top": 20, "cv.seed": 1}


@pytest.mark.parametrize("name", ["nonsense", "characters", "characters.nonsense", "a.b.c"])
def test_changed_rejects_an_unknown_name(name):
    with pytest.raises(ValueError, match=f"'{name}' is not a dotted setting name"):
        Settings().changed({name: 1})


@pytest.mark.parametrize("value", [1, 101, 2.5, "3", True, None])
def test_section_rejects_an_invalid_value_by_name(value):
    with pytest.raises(ValueError, match="top"):
        Characters(top=value)


def test_section_rejects_an_unknown_argument():
    with pytest.raises(ValueError, match="modle"):
        Ner(modle="x")


def test_numpy_numbers_become_python_numbers_with_one_spelling():
    characters = Characters(top=np.int64(7), order=np.float64(1))
    assert repr(characters) == repr(Characters(top=7, order=1))
