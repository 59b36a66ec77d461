"""Habits: the places where a writer chose one of several ways to write the same thing."""
