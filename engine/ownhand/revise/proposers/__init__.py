"""Proposers fill the lattice with candidate edits."""
