"""Builds a site as `mkdocs serve` does, edits one page, and prints the seconds that the second build takes."""

import sys
import time
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config

load_config(sys.argv[1]).plugins.on_startup(command="serve", dirty=False)
build(load_config(sys.argv[1]))
with open(min(Path("docs").rglob("*.md")), "a", encoding="utf-8") as page:
    page.write("\n\nOne more sentence has been added to this page.\n")
start = time.perf_counter()
build(load_config(sys.argv[1]))
print(time.perf_counter() - start)
