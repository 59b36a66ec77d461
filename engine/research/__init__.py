"""Trains the adapters that ship in the wheel. This package is not in it."""
