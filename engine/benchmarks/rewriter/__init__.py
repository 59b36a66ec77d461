"""Anonymize and Rewrite against outside attackers and judges. See docs/figures.md."""
