PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench screenshots webkit

run: .venv/.run
	@$(BIN)/scorekeeper serve $(ARGS)

test: lint
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.tools.screenshots

webkit: .venv/.dev
	$(BIN)/pip install -q selenium
	xvfb-run -a $(BIN)/python -m tests.tools.webkit

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run
