"""The files that are metagen's own. `table.py` lists them."""
