"""The files that are metagen's own."""
