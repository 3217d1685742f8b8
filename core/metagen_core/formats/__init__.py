"""Reading, writing and restoring each kind of document. `table.py` lists the formats."""
