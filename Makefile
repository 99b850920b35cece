PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(CURDIR)/.tools/bin:$(PATH)

.PHONY: demo test lint image-test benchmarks planting lock

demo: .venv/runtime
	$(BIN)/healbot demo

# The tests start healbot hundreds of times, so it is compiled first, also where Python is told to write no bytecode.
test: .venv/dev tests/node/node_modules
	$(BIN)/python -m compileall -q healbot
	$(BIN)/pytest -q -n auto --dist worksteal

# Needs actionlint on PATH, which .ci/run installs.
lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/healbot lint
	$(BIN)/healbot check
	.ci/check-workflows

image-test: .venv/dev tests/node/node_modules
	.ci/image-test

benchmarks: .venv/dev tests/node/node_modules
	$(BIN)/python -m benchmarks $(CONTRACTS) $(ARGS)

# Skips the languages whose compiler is not on PATH.
planting: .venv/runtime $(if $(shell command -v npm),benchmarks/planting/node_modules)
	$(BIN)/python -m benchmarks.planting $(ARGS)

# Needs uv on PATH.
LOCK := uv pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) --generate-hashes -o requirements.txt
	$(LOCK) --extra serve --group dev -c requirements.txt -o requirements-dev.txt
	echo uv | $(subst pyproject.toml,-,$(LOCK)) --generate-hashes -o host/requirements.txt

.venv/runtime: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q --require-hashes -r requirements.txt
	$(BIN)/python -m pip install -q --no-deps -e .
	touch $@

.venv/dev: .venv/runtime requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --loglevel=error
	touch $@
