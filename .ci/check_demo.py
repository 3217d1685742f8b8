"""Checks a built demo: every indexed page has one description and one keywords tag, and they match the index."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from pypdf import PdfReader

site = Path(sys.argv[1])
documents = json.loads((site / "search-index.json").read_bytes())["documents"]
assert len(documents) >= 4, documents
assert (site / "metagen" / "search.js").is_file()
for document in documents:
    file = site / unquote(document["url"])
    if document["type"] == "pdf":
        found = [PdfReader(file).metadata.subject], [PdfReader(file).metadata.keywords]
    else:
        page = BeautifulSoup((file / "index.html" if file.is_dir() else file).read_bytes(), "html.parser")
        assert page.find("metagen-search"), file
        found = tuple([tag["content"] for tag in page("meta", {"name": name})] for name in ("description", "keywords"))
    assert len(document["description"]) >= 50, document
    assert found == ([document["description"]], [", ".join(document["keywords"])]), (file, found)
print(f"{len(documents)} documents have their tags and index entries.")
