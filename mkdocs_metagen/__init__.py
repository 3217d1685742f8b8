"""The MkDocs plugin, which ProperDocs loads too, and the reader of Zensical's projects.

Nothing is imported here, since a project may have any one of the three installed.
"""
