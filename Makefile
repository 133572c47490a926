PYTHON ?= python3
VENV ?= .venv
ifeq ($(OS),Windows_NT)
BIN := $(VENV)/Scripts
else
BIN := $(VENV)/bin
endif

.PHONY: run test lint lint-js

run: $(VENV)/app-installed
	$(BIN)/dtk app $(ARGS)

# Two test processes fill the cores, and BLAS threads would only spin in each other's way.
test: export OMP_NUM_THREADS = 1
test: export OPENBLAS_NUM_THREADS = 1
test: $(VENV)/dev-installed
	$(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/dev-installed lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.package-lock.json
	node_modules/.bin/eslint --max-warnings 0 assets eslint.config.mjs --no-error-on-unmatched-pattern

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

$(VENV)/app-installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --no-compile --prefer-binary -r requirements.txt -e .
	touch $@

$(VENV)/dev-installed: $(VENV)/app-installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --no-compile -r requirements-dev.txt
	touch $@
