"""Reading, writing and restoring PDFs."""
