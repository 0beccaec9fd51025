"""One Prefect task for each stage: a cache key, a retry policy and a call into the rooms."""

import os

# Prefect reads this once, on import.
os.environ.setdefault("DO_NOT_TRACK", "1")
