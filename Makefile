PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint bench pictures setup browser

serve: .venv/app
	$(BIN)/lsqlab serve $(ARGS)

test: lint browser
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

pictures: browser
	$(BIN)/python -m tests.browser.pictures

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

.links:
	mkdir -p .links/lsqlab
	ln -s ../../core ../../viz ../../assets .links/lsqlab
