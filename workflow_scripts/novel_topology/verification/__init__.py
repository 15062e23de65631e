"""Authorship verification: a book is by one candidate, by none, or by several.

`verdicts.give_verdicts` is the entry point, and docs/verdicts.md describes the method.

- `feature_sets` declares what is compared, and `extraction` computes it for a book.
- `background` holds other authors' books, which `scaling` standardizes features by.
- `verifier` selects a background for each candidate. `candidates` scores the book against them
  by the S-norm of `scoring`, and `calibration` converts scores to log-likelihood ratios (LLRs).
- `segmentation` finds changes of author, and `decision` applies the thresholds.
- `book_results`, `explanation` and `tables` build the output.
- `background_fitting` fits a background, and calibrates it on `trials` with known answers.
"""
