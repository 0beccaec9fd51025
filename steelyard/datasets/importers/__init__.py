"""Readers of evidence that was collected elsewhere."""
