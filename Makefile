PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := tests/js/node_modules/.bin
ZENSICAL := .venv/zensical/bin/zensical
export NO_MKDOCS_2_WARNING := 1
export DISABLE_MKDOCS_2_WARNING := true

.PHONY: demo test lint docs bench clean

demo: .venv/.package $(ZENSICAL)
	rm -rf build/demo && mkdir -p build/demo
	$(BIN)/mkdocs build --strict -f demo-site/mkdocs.yml -d "$(CURDIR)/build/demo/mkdocs"
	$(ZENSICAL) build --strict -f demo-site/zensical.toml
	$(BIN)/metagen apply demo-site/zensical.toml
	mv demo-site/site build/demo/zensical
	$(BIN)/pelican --fatal warnings -s demo-site/pelicanconf.py -o build/demo/pelican
	$(BIN)/metagen audit demo-site/mkdocs.yml --output build/demo/review.html
	cp -R demo-site/legacy build/demo/legacy
	$(BIN)/metagen audit build/demo/legacy --output build/demo/audit-before.html
	$(BIN)/metagen apply build/demo/legacy --search-box --open-graph --canonical --json-ld --llms-txt --site-url https://example.org/
	$(BIN)/metagen audit build/demo/legacy --output build/demo/audit-after.html
	@echo
	@grep -hE 'name="(description|keywords)"' build/demo/mkdocs/news/seed-swap/index.html
	@grep -hE 'name="description"' build/demo/mkdocs/guides/tomatoes/index.html
	@echo
	@echo "The first two tags are derived, and a model suggested the third. To browse and search it all, run"
	@echo "    $(PYTHON) -m http.server --bind 127.0.0.1 --directory build/demo"
	@echo "and open http://127.0.0.1:8000/ for mkdocs/, zensical/, pelican/, legacy/ and the audits."
	@echo "demo-site/metagen.csv has a model's suggestions for the two weak ones, and a person's correction. To correct"
	@echo "more, open review.html and save its download over that file."

test: .venv/.tools $(ZENSICAL) tests/js/node_modules
	$(BIN)/pytest -n auto

lint: .venv/.tools tests/js/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NODE_BIN)/biome ci
	$(NODE_BIN)/tsc --project jsconfig.json

docs: .venv/.tools
	$(BIN)/mkdocs build

# DATA is the folder with the corpora and their tools. See docs/figures.md.
bench: .venv/.tools
	@test -n "$(DATA)" || { echo "Usage: make bench DATA=folder (see docs/figures.md)"; exit 2; }
	$(BIN)/pip install --quiet "pagefind[bin]==1.6.0" psutil
	$(BIN)/python tests/benchmarks/speed.py "$(DATA)" $(ARGS)

clean:
	rm -rf .venv build dist demo-site/.cache tests/js/node_modules

.venv/.package: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[mkdocs,pelican]"
	touch $@

# i18n_subsites goes into a folder apart, or Pelican would turn it on for every site.
.venv/.tools: .venv/.package requirements-dev.txt
	$(BIN)/pip install --quiet --editable ".[mkdocs,pelican,suggest,opensearch,meilisearch]" --requirement requirements-dev.txt
	$(BIN)/pip install --quiet --no-deps --upgrade --target .venv/apart pelican-i18n-subsites==1.0.0
	touch $@

# Zensical needs a newer Pygments than Pelican allows, so it has an environment of its own.
$(ZENSICAL):
	$(PYTHON) -m venv .venv/zensical
	.venv/zensical/bin/pip install --quiet zensical==0.1.6

# Without npm, the tests that need these packages skip, and `make lint` fails.
tests/js/node_modules: tests/js/package.json
	if command -v npm >/dev/null; then cd tests/js && npm install --silent --no-package-lock && touch node_modules; fi
