site_name: Wrenfield Seed Library
site_url: https://example.org/
docs_dir: content
theme:
  name: mkdocs
  custom_dir: overrides
  highlightjs: false
markdown_extensions:
  - admonition
plugins:
  - search
  - metagen:
      search_box: true
      open_graph: true
      canonical: true
      json_ld: true
      llms_txt: true
