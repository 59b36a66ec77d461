"""Rewrite and Anonymize: proposers, the meaning guard and the sampler."""
