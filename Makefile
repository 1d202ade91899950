PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null || echo .tools/bin/uv)
# The tests start hundreds of processes, and without bytecode each would compile the project again.
PYTEST := PYTHONDONTWRITEBYTECODE= .venv/bin/pytest --numprocesses=2 --dist=loadgroup

.PHONY: install demo test-tools check test check-install lint bench

# The model is fetched here so that the site starts quickly. If that fails, the site says why and tries again.
install: $(UV)
	$(UV) sync --frozen --inexact --no-dev --compile-bytecode
	@scripts/need pango fonts
	-@.venv/bin/python -c "from language.screen import load; load()"

demo: install
	.venv/bin/waitroom serve --demo $(ARGS)

test-tools: install
	$(UV) sync --frozen --inexact --compile-bytecode
	@scripts/need chromium postgresql redis nginx node
	cd tests/support/medplum && npm ci --ignore-scripts --no-audit --no-fund --silent

check: lint
	$(PYTEST) -m "not server and not site_walk" $(ARGS)

# Every test, and then most that use a database again on PostgreSQL. ARGS go to both. The second may find none.
test: test-tools
	$(PYTEST) $(ARGS)
	TEST_DATABASE=postgresql $(PYTEST) $(ARGS) || [ $$? = 5 ]

check-install: install
	scripts/check-install $(UV)

lint: $(UV)
	$(UV) sync --frozen --inexact
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/lint-imports
	export WAITROOM_DATA="$$(mktemp -d)"; trap 'rm -r "$$WAITROOM_DATA"' EXIT; \
	.venv/bin/mypy && .venv/bin/waitroom manage makemigrations --check --dry-run

bench: test-tools
	for benchmark in benchmarks/*_speed.py; do .venv/bin/python $$benchmark || exit; done

# Debian's Python may lack ensurepip, so fall back to the system's pip.
.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv) || $(PYTHON) -m pip install --quiet --target .tools uv
