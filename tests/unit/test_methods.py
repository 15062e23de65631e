import pytest

from novel_topology.methods import METHODS, Method, build_pipeline_spec
from novel_topology.settings import Settings


@pytest.mark.parametrize(
    ("name", "needs", "inputs"),
    [
        ("paper", ("cast",), ("cast",)),
        ("r2018", ("cast",), ("cast",)),
        ("rhythm", ("cast",), ("cast",)),
        ("counts", ("cast",), ("cast",)),
        ("delta", ("words",), ("words",)),
        ("hybrid", ("cast", "words"), ("cast", "words")),
        ("cadence", ("marks",), ("cast", "marks")),
    ],
)
def test_needs_and_inputs_follow_from_the_declaration(name, needs, inputs):
    spec = build_pipeline_spec(METHODS[name])
    assert (spec.needs, spec.inputs) == (needs, inputs)


def test_feature_set_without_a_cast_reads_no_cast():
    assert build_pipeline_spec(Method("", signature="plain")).inputs == ("marks",)


def test_fixed_cast_size_is_independent_of_characters_top():
    larger = Settings().changed({"characters.top": 20})
    assert build_pipeline_spec(METHODS["cadence"], larger) == build_pipeline_spec(
        METHODS["cadence"]
    )
    assert build_pipeline_spec(METHODS["rhythm"], larger).cast.top == 20


def test_only_r2018_reproduces_errors():
    assert [name for name, method in METHODS.items() if method.errors] == ["r2018"]
    matrix = build_pipeline_spec(METHODS["r2018"]).matrix
    distances = matrix.diagrams.distances
    assert distances.cast.ascii_case
    assert {*matrix.errors, *distances.errors, "ascii_case"} == set(METHODS["r2018"].errors)
