"""Differentially private rewriting: what it does to register, to attackers, and its speed."""
