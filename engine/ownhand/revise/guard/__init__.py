"""The meaning guard. It is a veto: no gain in style outweighs it."""
