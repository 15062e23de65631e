import numpy as np
import pytest
from sklearn.covariance import EmpiricalCovariance
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import StandardScaler

from novel_topology.classification.batched import BatchedClassifier, FeatureData
from novel_topology.classification.params import DiscriminantParams, FeatureParams
from novel_topology.evaluation.folds import make_all_author_folds
from support.cross_validation import iter_folds, make_labels

PARAMS = DiscriminantParams(prior=9)


class IdentityShrunkCovariance(EmpiricalCovariance):
    def __init__(self, shrinkage):
        self.shrinkage = shrinkage

    def fit(self, X, y=None):
        empirical = np.cov(X.T, bias=True)
        self.covariance_ = (1 - self.shrinkage) * empirical + self.shrinkage * np.eye(X.shape[1])
        return self


def make_classifier(signatures):
    rows = np.arange(len(signatures))
    return BatchedClassifier(FeatureData(signatures=signatures), FeatureParams(), rows, [])


@pytest.mark.parametrize("feature_count", [4, 60])
def test_discriminant_posterior_matches_scikit_learn(feature_count):
    labeled = make_labels(7, 12, 9)
    noise = np.random.default_rng(1).normal(size=(28, feature_count))
    signatures = noise + 0.4 * labeled.labels[:, None]
    classifier = make_classifier(signatures)
    folds = list(iter_folds(make_all_author_folds(labeled, iterations=2, folds=5, seed=0)))
    assert len(folds) == 10
    for train, test, _, _ in folds:
        scores = StandardScaler().fit(signatures[train]).transform(signatures)
        covariance = IdentityShrunkCovariance(PARAMS.prior / (PARAMS.prior + len(train)))
        oracle = LinearDiscriminantAnalysis(solver="lsqr", covariance_estimator=covariance)
        oracle.fit(scores[train], labeled.labels[train])
        likelihoods = oracle.predict_proba(scores[test]) / oracle.priors_
        expected = likelihoods / likelihoods.sum(axis=1, keepdims=True)

        compute_support = classifier.fit(PARAMS, train[None], test[None], labeled.work_counts)
        assert compute_support(labeled.labels[train][None])[0] == pytest.approx(expected, abs=1e-9)


def test_discriminant_gives_zero_support_to_author_without_training_novels():
    train, test = np.array([[0, 1, 2, 3]]), np.array([[4]])
    compute_support = make_classifier(np.eye(5)).fit(PARAMS, train, test, np.full(3, 3))
    assert compute_support(np.array([[1, 1, 2, 2]]))[0, 0] == pytest.approx([0, 0.5, 0.5])
