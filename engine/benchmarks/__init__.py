"""Quality and speed, on corpora named by a path. Run `python -m benchmarks --help` in `engine/`."""
