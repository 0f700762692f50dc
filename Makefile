PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# The rules are compiled in a step of their own, which the demo does not wait for.
INSTALL := TABLELAW_INTERPRET=1 $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: demo test checks compiled bench soak

demo: $(VENV)/has-tablelaw
	@$(BIN)/tablelaw demo

test: $(VENV)/has-test
	$(MAKE) --no-print-directory -j2 checks compiled
	$(BIN)/pytest -q -n auto

checks:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	bash .ci/browser

compiled:
	$(BIN)/python -m compiler --if-stale

bench: $(VENV)/has-bench
	$(MAKE) --no-print-directory compiled
	$(BIN)/python -m benchmarks

soak: $(VENV)/has-test
	TABLELAW_SOAK=1 $(BIN)/pytest -q -n auto tests/trust

$(VENV)/has-tablelaw: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/has-%: $(VENV)/has-tablelaw
	$(INSTALL) ".[$*]"
	@touch $@
