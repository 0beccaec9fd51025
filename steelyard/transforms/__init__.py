"""Pure functions on text, frames and arrays."""
