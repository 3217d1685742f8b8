"""Judging a site's metadata as it stands."""
