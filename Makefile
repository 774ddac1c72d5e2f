# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable

NO_PYTHON := Solo needs Python 3.11 or later. Install it, or name one, as in: make play PYTHON=python3.12
NO_VENV := Python could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv (python3.12-venv for python3.12). Then try again.
NO_PACKAGES := pip could not install what Solo needs. Check the network, and try again. To start afresh, delete .venv.
NO_BROWSER := The page is tested in Chromium or Chrome. Install one, or name it in SOLO_BROWSER.

.PHONY: play test test-web lint bench chromium

play: .venv/installed
	@$(BIN)/solo play low-water

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-web: .venv/installed-web node_modules/.package-lock.json chromium
	npx biome ci .
	npx tsc
	$(BIN)/pytest -q tests/browser $(ARGS)

bench: .venv/installed-web
	$(BIN)/python -m tests.bench.run $(ARGS)

# pip is the last thing that venv makes, so a half-made .venv is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo '$(NO_PYTHON)' >&2; exit 1; }
	@$(PYTHON) -m venv --clear .venv || { echo '$(NO_VENV)' >&2; exit 1; }

.venv/installed: pyproject.toml $(BIN)/pip
	@echo 'Installing Solo in .venv'
	@$(INSTALL) . || { echo '$(NO_PACKAGES)' >&2; exit 1; }
	@touch $@

.venv/installed-dev: pyproject.toml $(BIN)/pip
	@echo 'Installing Solo and its development tools in .venv'
	@$(INSTALL) '.[dev]' || { echo '$(NO_PACKAGES)' >&2; exit 1; }
	@touch $@ .venv/installed

.venv/installed-web: .venv/installed-dev
	@$(INSTALL) '.[web]' || { echo '$(NO_PACKAGES)' >&2; exit 1; }
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

chromium: .venv/installed-web
	@$(BIN)/python -c 'import sys, tests.browser.kit as kit; sys.exit(not kit.chromium())' \
		|| { apt-get update -qq && apt-get install -qqy chromium; } || { echo '$(NO_BROWSER)' >&2; exit 1; }
