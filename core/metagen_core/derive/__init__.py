"""Pure functions from documents to their metadata."""
