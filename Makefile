PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# A .venv is made afresh if it is missing, half made, moved, or from a Python that is old or gone.
SET_UP := $(shell ($(BIN)/python $(NEW_ENOUGH) && $(BIN)/pip --version) >/dev/null 2>&1 || echo venv)

.PHONY: run pocket test lint bench screenshots webkit venv

run: .venv/.run
	@$(BIN)/scorekeeper serve $(ARGS)

pocket: .venv/.run
	@$(BIN)/python -m scorekeeper.pocket.build dist/pocket

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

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
	$(BIN)/pytest -q -k webkit tests/browser

venv:
	@$(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
	  echo "This needs Python 3.11 or later, which $(PYTHON) is not. Install one, then: make run PYTHON=python3.11" >&2; \
	  exit 1; }
	rm -rf .venv
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml $(SET_UP)
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml $(SET_UP)
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run
