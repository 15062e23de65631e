import numpy as np
import pytest

import novel_topology as nt
from support.cross_validation import load_novelists


def test_reference_discriminant_matches_direct_computation():
    corpus, prior = load_novelists(), 2000
    X = nt.Cadences().transform(corpus["book"])
    y = corpus["author"].to_numpy()
    train, test = np.arange(0, 74, 2), np.arange(1, 74, 2)
    X[test[:9], 100:300] = np.nan
    model = nt.ReferenceDiscriminant(prior=prior).fit(X[train], y[train])
    mean, covariance = model.moments_[0], model.moments_[1:]
    for row, support in zip(test, model.predict_proba(X[test]), strict=True):
        is_finite = np.isfinite(X[row])
        eigenvalues, eigenvectors = np.linalg.eigh(covariance[is_finite][:, is_finite])
        whitened = (X[:, is_finite] - mean[is_finite]) @ eigenvectors / np.sqrt(eigenvalues)
        whitened /= np.sqrt((whitened**2).mean(axis=1, keepdims=True))
        means = {name: whitened[train][y[train] == name].mean(axis=0) for name in model.classes_}
        residuals = whitened[train] - [means[name] for name in y[train]]
        within = (residuals.T @ residuals + prior * np.eye(is_finite.sum())) / (len(train) + prior)
        deviations = (whitened[row] - np.array(list(means.values()))).T
        scores = -0.5 * np.sum(deviations * np.linalg.solve(within, deviations), axis=0)
        assert np.log(support / support.max()) == pytest.approx(scores - scores.max(), abs=1e-6)


def test_fit_rejects_unlabeled_books():
    with pytest.raises(ValueError, match="no author"):
        nt.ShrunkDiscriminant().fit(np.eye(3), ["", "A", "A"])


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        (nt.NeighborVote(0), r"neighbors\n.*input_value=0"),
        (nt.ShrunkDiscriminant(-1), r"prior\n.*input_value=-1"),
    ],
)
def test_fit_names_invalid_parameter(classifier, message):
    with pytest.raises(ValueError, match=message):
        classifier.fit(1 - np.eye(3), ["A", "A", "B"])
