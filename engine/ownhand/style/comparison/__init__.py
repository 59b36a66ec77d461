"""Tells two sets of writing apart by style, after Schwartz et al. (CoNLL 2017)."""
