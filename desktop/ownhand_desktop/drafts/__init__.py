"""Drafts: autosave, earlier versions, files, and the private draft."""
