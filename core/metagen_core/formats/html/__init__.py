"""Reading, writing and restoring pages."""
