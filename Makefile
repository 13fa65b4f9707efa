PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
# For commands that read the settings, and must touch no real site.
SCRATCH := GRIDLOCK_MODE=local DATABASE_URL= GRIDLOCK_DATA_DIR=.venv/lint-data

# Uncached, every process that the tests start would compile Django again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run vendor test lint lock messages translations

# ARGS go to the command: make run ARGS="--port 9000"
run: .venv/installed vendor
	@exec $(BIN)/gridlock serve $(ARGS)

vendor: | $(BIN)/uv
	@$(BIN)/python scripts/vendor.py

test: .venv/installed-dev .venv/installed-npm vendor
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/installed-dev .venv/installed-npm
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/gridlock makemigrations --check --dry-run
	$(SCRATCH) $(BIN)/mypy
	npm run --silent lint
	npm run --silent types

# Gathers new text into portal/locale/, to be translated; needs GNU gettext. ARGS="--locale fr" adds a language.
GATHER := $(SCRATCH) $(BIN)/python manage.py makemessages --add-location file \
	--no-obsolete --no-wrap --ignore node_modules --ignore vendor --ignore build --ignore tests --ignore docs
messages: .venv/installed
	$(GATHER) --domain django $(or $(ARGS),--all)
	$(GATHER) --domain djangojs $(or $(ARGS),--all)

# Drops what was left untranslated, and compiles the rest.
translations:
	for po in portal/locale/*/LC_MESSAGES/*.po; do \
		msgattrib --translated --no-fuzzy --no-wrap -o $$po $$po && \
		msgfmt --check-format -o $${po%.po}.mo $$po || exit; done

# Pins the ranges of pyproject.toml. ARGS=--upgrade moves the pins forward.
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: $(BIN)/uv
	$(LOCK) pyproject.toml --output-file requirements.txt $(ARGS)
	$(LOCK) pyproject.toml --extra dev --constraint requirements.txt --output-file requirements-dev.txt $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Gridlock needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/uv
	$(INSTALL) --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@

.venv/installed-npm: package-lock.json | $(BIN)/uv
	@if command -v npm >/dev/null; then npm ci --silent --no-audit --no-fund && touch $@; \
	else echo "npm is not installed, so the accessibility tests will be skipped."; fi
