"""The reports of a scoring: HTML, Markdown and metrics.json."""
