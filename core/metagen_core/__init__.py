"""The metagen engine. `pipeline.py` shows its stages in order."""

__version__ = "0.1.0"
