"""Timing an agent from a recording of its screen."""

DETECTOR_VERSION = 4
"""Raise it when a recording would be timed otherwise: stored detections are then made again."""
