"""Zensical loads no plugins, so its settings, sources and output are read as files. None of its code is imported."""
