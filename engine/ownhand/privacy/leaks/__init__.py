"""Finds what the content of a text gives away, with rules, word lists and a bundled tagger."""
