"""The draft's editor."""
