"""Timing an agent from a recording of its screen."""
