"""Insight: the register of the draft and of the profile, and the drift after a rewrite."""
