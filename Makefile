PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test test-slow lint docs bench validation

demo: $(VENV)/installed
	$(BIN)/isolect demo -o out

# The two workers fill two cores, so more threads would only wait for one another. The slow tests use them all.
test: export ISOLECT_THREADS = 1
test: export POLARS_MAX_THREADS = 1
test: export OMP_NUM_THREADS = 1
test: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --dist worksteal --ignore tests/slow

test-slow: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --dist worksteal tests/slow

# mypy and import-linter cannot follow the package-dir mapping, so they read the installed layout, made of links.
lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typed && mkdir -p build/typed/isolect
	cd build/typed/isolect && ln -s ../../../src/isolect/* $(addprefix ../../../,schema sql loaders analysis reports) .
	cd build/typed && $(abspath $(BIN))/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache -p isolect
	cd build/typed && $(abspath $(BIN))/lint-imports ../../pyproject.toml --no-cache

docs: $(VENV)/installed
	$(BIN)/python docs/schema_reference.py

bench: $(VENV)/installed-dev
	$(BIN)/python benchmarks/speed.py

validation: $(VENV)/installed-dev
	$(BIN)/python benchmarks/validation.py
	$(BIN)/python benchmarks/alignments.py
	$(BIN)/python benchmarks/optimiser.py
	$(BIN)/python benchmarks/vowels.py
	$(BIN)/python benchmarks/cognates.py
	$(BIN)/python benchmarks/recognition.py
	$(BIN)/python benchmarks/sessions.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@ $(VENV)/installed
