"""Agents in a desktop program, on an X11 display."""
