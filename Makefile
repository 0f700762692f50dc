PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: demo test checks browsers bench soak

demo: $(VENV)/has-tablelaw
	@$(BIN)/tablelaw demo

test:
	$(MAKE) --no-print-directory -j2 checks browsers
	$(BIN)/pytest -q -n auto --dist worksteal

checks: $(VENV)/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browsers: $(VENV)/has-tablelaw
	bash .ci/browser $(VENV)

bench: $(VENV)/has-bench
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
