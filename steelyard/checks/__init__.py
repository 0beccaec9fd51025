"""Objective verification of answers."""
