"""Everything that changes a file."""
