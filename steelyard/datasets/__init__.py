"""Reading cases and outside evidence."""
