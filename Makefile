PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# A .venv is made afresh if it is missing, half made, moved, or from a Python that is old or gone.
SET_UP := $(shell ($(BIN)/python $(NEW_ENOUGH) && $(BIN)/pip --version) >/dev/null 2>&1 || echo venv)
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
SCRIPTS = $(shell find static tests -name '*.js' -o -name '*.mjs')
STYLES = $(shell find static -name '*.css')
TEMPLATES = $(shell find templates -name '*.html')

.PHONY: run pocket model test test-slow lint lint-web format bench screenshots webkit venv

run: .venv/.run
	@$(BIN)/scorekeeper serve $(ARGS)

pocket: .venv/.run
	@$(BIN)/python -m scorekeeper.pocket.build dist/pocket

model: build/model/.installed
	build/model/venv/bin/python -m scorekeeper.training build/model

test: lint
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/.dev
	$(PYTEST) -m slow $(ARGS)

lint: lint-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: .venv/.dev
	$(DENO) fmt --check --line-width 100 $(SCRIPTS) $(STYLES)
	$(DENO) lint $(SCRIPTS)
	$(BIN)/djlint --check --lint --quiet $(TEMPLATES)
	@! grep -nE '^.{121}' $(TEMPLATES) | grep -vE ' d="|^[^ ]* *<use ' | sed 's/^/Too long: /' | grep .

format: .venv/.dev
	$(BIN)/ruff format .
	$(DENO) fmt --line-width 100 $(SCRIPTS) $(STYLES)
	-$(BIN)/djlint --reformat --quiet $(TEMPLATES)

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
	@$(BIN)/pip install -q --disable-pip-version-check --only-binary :all: -e '.[photo]' 2>/dev/null || \
	  echo "Photo support could not be installed. Everything else works. To try again: rm $@"
	@touch $@

.venv/.dev: pyproject.toml $(SET_UP)
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run

# Apart from .venv, since PyTorch is large and nothing else needs it.
build/model/.installed: pyproject.toml
	$(PYTHON) -m venv build/model/venv
	build/model/venv/bin/pip install -q --disable-pip-version-check -e '.[training]'
	@touch $@
