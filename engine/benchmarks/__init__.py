"""Quality and speed, on corpora named by a path. See `python -m benchmarks --help`."""
