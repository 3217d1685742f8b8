"""Reads the rules by which a server or a crawler keeps visitors from a file. `rules.py` puts them together."""
