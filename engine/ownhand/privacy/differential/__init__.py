"""Differentially private rewriting.

The text may shape the logits in any way. It reaches the output only through `Sampler.draw`, and
through what `Terms.unprotected` lists. Anything that read it after a draw (a check of meaning, a
retry, a protected span) would void the guarantee.
"""
