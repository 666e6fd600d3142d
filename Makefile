PYTHON ?= python3
BIN := .venv/bin
# The environment holds Node and npm too.
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The tests start hundreds of short processes, which should neither compile afresh nor spin up idle threads.
test test-slow: export PYTHONDONTWRITEBYTECODE :=
test test-slow: export OPENBLAS_NUM_THREADS := 1

.PHONY: serve test test-slow test-wide lint bench reference site pictures animation setup browser

serve: .venv/app
	$(BIN)/lsqlab serve $(ARGS)

test: lint browser
	$(BIN)/pytest -n 3 --dist worksteal -m 'not slow' $(ARGS)

test-slow: browser
	$(BIN)/pytest -n 3 --dist worksteal -m slow $(ARGS)

test-wide: browser .venv/wide
	tests/wide/setup.sh
	xvfb-run --auto-servernum --server-args='-screen 0 1400x1000x24' $(BIN)/pytest tests/wide $(ARGS)

lint: setup node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/npm run --silent lint

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

reference: .venv/app
	$(BIN)/python -m tools.reference

# SITE_URL is the address at which build/site will be published. Link previews need it for their picture.
site: .venv/dev
	rm -rf build/site
	$(BIN)/python -m tools.site build/site --url '$(SITE_URL)' $(ARGS)

pictures: browser
	$(BIN)/python -m tools.thumbnails $(ARGS)

animation: browser
	$(BIN)/python -m tools.animation

setup: .venv/dev .links

browser: setup
	$(BIN)/python -m tests.browser.chromium

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/app

.venv/wide: .venv/dev
	$(BIN)/python -m pip install --quiet --editable '.[dev,wide]'
	touch $@

.links:
	mkdir -p .links/lsqlab
	ln -s ../../core ../../viz ../../assets .links/lsqlab

node_modules: package.json | .venv/dev
	$(BIN)/npm install --silent --no-audit --no-fund
	touch $@
