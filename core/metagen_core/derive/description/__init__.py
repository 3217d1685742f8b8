"""Chooses each document's description. `choosing.py` has the order of preference."""
