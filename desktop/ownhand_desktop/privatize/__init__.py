"""Formal privacy: differentially private rewriting, as a mode of its own."""
