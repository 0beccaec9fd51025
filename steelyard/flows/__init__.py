"""The Prefect flows, and the server that they run against."""

import os

# Prefect reads this once, on import.
os.environ.setdefault("DO_NOT_TRACK", "1")
