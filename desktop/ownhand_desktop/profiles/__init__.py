"""Profiles and their samples."""
