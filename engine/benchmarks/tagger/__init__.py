"""Trains and scores the tagger of the content check."""
