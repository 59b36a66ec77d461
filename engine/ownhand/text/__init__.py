"""Spans, edits, sentences and protected regions. No models."""
