"""What would give a writer away, and how likely that is."""
