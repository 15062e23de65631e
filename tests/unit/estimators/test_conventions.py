"""Every public estimator follows scikit-learn's conventions."""

import re

import pytest
from sklearn.utils import estimator_checks

import novel_topology as nt

ARRAY_ESTIMATORS = [nt.ZScores, nt.DeltaDistances, nt.ShrunkDiscriminant, nt.NeighborVote]
SEQUENCE_TRANSFORMERS = [
    nt.Casts,
    nt.Signatures,
    nt.Cadences,
    nt.PersistenceDiagrams,
    nt.Bars,
    nt.DiagramDistances,
    nt.FrequentWords,
]


@pytest.mark.parametrize("estimator_class", ARRAY_ESTIMATORS)
def test_array_estimator_passes_check_estimator(estimator_class):
    results = estimator_checks.check_estimator(estimator_class(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize("transformer_class", SEQUENCE_TRANSFORMERS)
def test_sequence_transformer_passes_checks_that_need_no_array(transformer_class):
    for check in (
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_estimator_repr,
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
    ):
        check(transformer_class.__name__, transformer_class())


@pytest.mark.parametrize("transformer_class", SEQUENCE_TRANSFORMERS)
def test_sequence_transformer_rejects_items_of_wrong_type(transformer_class):
    with pytest.raises(TypeError, match="Expected a sequence of"):
        transformer_class().fit_transform(["emma.txt"])


@pytest.mark.parametrize(
    "estimator_class", [*ARRAY_ESTIMATORS, *SEQUENCE_TRANSFORMERS, nt.ReferenceDiscriminant]
)
def test_docstring_lists_each_parameter_with_its_default(estimator_class):
    for name, default in estimator_class().get_params().items():
        suffix = "optional" if default is None else f"default={default!r}".replace("'", '"')
        assert re.search(rf"^{name} : .*, {re.escape(suffix)}$", estimator_class.__doc__, re.M)
