"""Shows a revision, and lets the user take or leave each edit."""
