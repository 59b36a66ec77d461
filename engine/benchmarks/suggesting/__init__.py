"""`python -m benchmarks.suggesting`: how good suggestions are, and how quick."""
