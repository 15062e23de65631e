"""Feature sets, each of which maps a novel to a vector of fixed size: its signature.

`registry` declares what each feature set reads, and `extraction` calls it with those inputs. The
feature sets are `rhythm` and `cadence`, with the controls `counts` and `plain`. `reference` holds
the within-author covariance of cadences, which `reference_fitting` and `augmentation` estimate.
docs/signatures.md shows how to add a feature set.
"""
