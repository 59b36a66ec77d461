"""Quality and speed, on corpora named by a path. See `python -m benchmarks --help`."""

import ownhand  # noqa: F401  Before torch, as in the app: it sets how torch's threads wait.
