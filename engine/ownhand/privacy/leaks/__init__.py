"""Finds what has a closed form, by rule: identifiers, links, and what the samples share."""
