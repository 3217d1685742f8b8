"""Reading, writing and restoring pages.

It imports nothing itself, so that a plugin can mend a theme's tags without loading the whole reader.
"""

SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
