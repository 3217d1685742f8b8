"""Installed as `pelican.plugins.metagen`, where Pelican finds plugins by itself."""

from pelican_metagen import register

__all__ = ["register"]
