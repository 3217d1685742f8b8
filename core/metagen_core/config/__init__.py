"""The options and their checks."""
