# The manual as a site, which metagen itself tags and indexes. `make docs` builds it.
site_name: metagen
site_description: metagen writes a description and keywords for every page and PDF of a site, and gives it a search box.
site_dir: build/docs
strict: true
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: material
  custom_dir: docs/.overrides
  font: false
  features: [navigation.sections]
markdown_extensions:
  - pymdownx.superfences
plugins:
  - search
  - metagen:
      search_box: true
      fail_under: 100
      fail_on: [link-broken]
nav:
  - index.md
  - getting-started.md
  - Set it up: [mkdocs.md, zensical.md, pelican.md, command.md, pdfs.md]
  - Guides: [suggest.md, review.md, audit.md, search.md, head.md, export.md, push.md, older-tools.md]
  - Reference: [options.md, values.md, safety.md, languages.md, formats.md, python.md, figures.md]
  - For contributors: [architecture.md, internals.md, adding-a-language.md, fitting.md]
