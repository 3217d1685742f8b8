"""Plumbing that knows nothing of sites: processes, atomic files, the lock, the terminal."""
