"""What the user has chosen for the window, and its themes."""
