"""The way into the lake: typed, validated, atomic, and harmless to repeat."""
