PYTHON ?= python3
DATA ?= embedded
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: book test audit install check-wheel benchmark clean

book: install
	$(BIN)/restudy build --data $(DATA)

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -n auto --dist loadgroup
	$(BIN)/pytest --nbval notebooks -n auto --dist loadscope

audit: .venv/.test
	$(BIN)/pytest -n auto -m audit tests/test_audit.py

install: .venv/.installed

# Installs the wheel in a clean environment outside the checkout, and does a reader's job there.
check-wheel: .venv/.test
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	$(BIN)/python -m build --no-isolation --outdir "$$work" > /dev/null && \
	$(PYTHON) -m venv "$$work/env" && cd "$$work" && \
	env/bin/pip install --quiet --constraint "$(CURDIR)/constraints.txt" restudy-*.whl && \
	env/bin/restudy example match-forecast example && \
	RESTUDY_CACHE=cache env/bin/restudy run match-forecast -p data=example/results.csv

benchmark: .venv/.test
	$(PIP) --group peers
	$(PIP) --no-deps --group peers-without-pins
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf _build dist

.venv/.installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) "pip>=25.1"
	$(PIP) --editable .
	touch $@

.venv/.test: .venv/.installed
	$(PIP) --group test
	touch $@
