"""The `metagen` command."""
