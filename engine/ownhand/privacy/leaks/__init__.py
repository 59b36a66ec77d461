"""Finds what the content of a text gives away. Rules and word lists only: no model."""
