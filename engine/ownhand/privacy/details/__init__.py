"""Telling details: which are tied to the writer, and the plain words that stand in for them."""
