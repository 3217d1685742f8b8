"""Chooses each document's description."""
