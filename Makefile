.DEFAULT_GOAL := help
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
CLIENTS_READY := .client/.ready
CLIENT_VERSION ?= 2.1.358
CLIENTS ?= @anthropic-ai/claude-code@$(CLIENT_VERSION) @openai/codex@0.177.3 \
	@google/gemini-cli@0.72.0 opencode-ai@1.19.5 @github/copilot@1.0.102
PRETTIER := .client/node_modules/.bin/prettier
PRETTIER_VERSION ?= 3.10.3
JSCPD := .client/node_modules/.bin/jscpd
JSCPD_VERSION ?= 5.4.3
TSC := .client/node_modules/.bin/tsc
TSC_VERSION ?= 7.1.2
HUSKY := .client/node_modules/.bin/husky
HUSKY_VERSION ?= 9.1.7
LOWEST := .venv-lowest
NEEDS_NOTHING := not (client or browser or tools or semantic or windows)
# Real agent commands, for the matcher's noise figure. They are not part of this repository.
EVERYDAY ?= $(firstword $(wildcard ../*/reuse-bench/everyday.jsonl))

.PHONY: help setup capabilities match test test-slow test-client test-tools test-lowest test-browser test-semantic test-windows plugins lint duplicates format check hooks fit bench bench-check-speed bench-merge clean

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

setup: $(READY) fn ## Create the virtual environment and ./fn

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

fn: | $(READY)
	ln -sf $(BIN)/fn $@

capabilities: setup ## Index, then write the CLAUDE.md block and docs/capabilities/
	@./fn capabilities

# Through the environment and unexpanded, so that quotes and dollars in Q stay text.
unexport Q
match: export QUERY = $(value Q)
match: setup ## Search the functions: make match Q='...'
	@./fn match --format text -- "$${QUERY:?give the query as Q='...'}"

test: setup ## Run the quick tests, of every area
	$(BIN)/pytest -n auto --dist worksteal -m 'not slow and $(NEEDS_NOTHING)'

test-slow: setup $(if $(shell command -v npm),$(PRETTIER)) ## Run the slow tests (those with prettier need npm)
	$(BIN)/pytest -n auto --dist worksteal -m 'slow and $(NEEDS_NOTHING)'

test-client: setup $(CLIENTS_READY) $(PRETTIER) ## Test against the real agent clients, offline (needs Linux, Node 20, npm and pwsh)
	$(BIN)/pytest -m client tests/clients tests/reports

$(CLIENTS_READY): Makefile
	npm install --prefix .client --no-audit --no-fund --save-exact $(CLIENTS)
	@touch $@

$(PRETTIER):
	npm install --prefix .client --no-audit --no-fund --save-exact prettier@$(PRETTIER_VERSION)

test-tools: setup $(TSC) $(HUSKY) ## Test against real compilers, task runners and git hooks (.ci/run lists them)
	$(BIN)/python -m pip install --quiet poethepoet
	PATH="$(abspath $(dir $(TSC))):$$PATH:$(abspath $(BIN))" $(BIN)/pytest -n auto -m tools

$(TSC):
	npm install --prefix .client --no-audit --no-fund --save-exact typescript@$(TSC_VERSION)

$(HUSKY):
	npm install --prefix .client --no-audit --no-fund --save-exact husky@$(HUSKY_VERSION)

test-lowest: $(LOWEST)/.ready ## Test with the oldest release of each dependency that pyproject.toml allows
	$(LOWEST)/bin/pytest -n auto tests/cli tests/languages tests/release tests/render tests/sources

# Only the direct ones are held back: an old Typer beside a new click is what users get.
$(LOWEST)/.ready: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	sed -nE '/^dependencies = \[/,/^]/ s/^ *"([^>]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml >$(LOWEST)/lowest.txt
	$(LOWEST)/bin/python -m pip install --quiet --constraint $(LOWEST)/lowest.txt \
		--editable '.[mcp]' pytest pytest-xdist hypothesis
	@touch $@

test-browser: setup ## Test the report page (needs chromium on PATH, or CHROMIUM set)
	$(BIN)/python -m pip install --quiet --editable '.[browser]'
	$(BIN)/pytest -m browser tests/reports

test-semantic: setup ## Test searches with the real embedding model (downloads 23 MB)
	$(BIN)/python -m pip install --quiet --editable '.[semantic]'
	$(BIN)/pytest -m semantic tests/search

# With random addresses, one start of Wine in a few thousand finds a page that it needs taken.
FIXED_ADDRESSES := setarch --addr-no-randomize

test-windows: setup .wine/.ready ## Test on Windows' Python and git, under Wine (tests/windows/setup.sh lists what it needs)
	$(FIXED_ADDRESSES) $(BIN)/pytest -n auto -m windows tests/windows

.wine/.ready: pyproject.toml tests/windows/setup.sh | $(READY)
	$(FIXED_ADDRESSES) tests/windows/setup.sh .wine
	@touch $@

plugins: setup ## Write the marketplace and plugins/ from the clients' definitions
	$(BIN)/python -m fn_registry.install.plugins

lint: setup ## Run ruff, mypy and fn lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	./fn lint

duplicates: setup ## Run fn check on this repository: BASE=main for one branch's changes
	.ci/duplicates $(BASE)

format: setup ## Format the code and apply ruff's fixes
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

check: lint duplicates test ## Lint, test, and check for duplicates and stale generated files
	./fn capabilities --check

hooks: setup ## Install the pre-commit hooks
	$(BIN)/pre-commit install

fit: setup ## Make every fitted table again: MIRROR=DIR [ONLY='commands code words']
	$(BIN)/python -m pip install --quiet --editable '.[bench,semantic]'
	./fn model download
	$(BIN)/python -m benchmarks.fit --mirror $(or $(MIRROR),$(error give MIRROR=DIR)) \
		$(if $(EVERYDAY),--everyday $(EVERYDAY)) $(if $(ONLY),--only $(ONLY))

bench: setup ## Measure the matcher's quality, then speed and scale (about 10 minutes)
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.quality $(if $(EVERYDAY),--everyday $(EVERYDAY))
	$(BIN)/python -m benchmarks.vetoes $(if $(MIRROR),--mirror $(MIRROR)) \
		$(if $(EVERYDAY),--everyday $(EVERYDAY))
	$(BIN)/python -m benchmarks.speed
	$(if $(SPEED_REPOS),$(MAKE) bench-check-speed)

bench-merge: setup $(TSC) $(PRETTIER) ## Merge real projects, and judge with their tools: MIRROR=DIR (needs go and npm)
	PATH="$(abspath $(dir $(TSC))):$$PATH:$(abspath $(BIN))" $(BIN)/python -m benchmarks.merge \
		--mirror $(or $(MIRROR),$(error give MIRROR=DIR))
	$(BIN)/python -m benchmarks.merge.scaling

bench-check-speed: setup $(JSCPD) ## Time fn check against jscpd: SPEED_REPOS='a.git b.git'
	$(BIN)/python -m benchmarks.check_speed --jscpd $(JSCPD) $(SPEED_REPOS)

$(JSCPD):
	npm install --prefix .client --no-audit --no-fund --save-exact jscpd@$(JSCPD_VERSION)

clean: ## Remove the virtual environment, the client and the index
	rm -rf $(VENV) $(LOWEST) .client .wine .fn fn
