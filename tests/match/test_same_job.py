"""Which task a typed command is sent to. One repository serves every case."""

import json
from functools import partial

import pytest

from tests.match.asking import confident_hit
from tests.support import Project


def package(name, **scripts):
    return json.dumps({"name": name, "scripts": scripts})


FILES = {
    "Makefile": """\
GO_VERSION = $(firstword $(shell go env GOVERSION))
build:
\tGOOS=$(shell go env GOOS) go build -ldflags "-s -X main.go=$(GO_VERSION)" -o bin/shop ./cmd/shop
build-linux:
\tGOOS=linux go build -o dist/shop ./cmd/shop
test:
\tgo test -tags fts5 ./...
test-race:
\tgo test -race -tags fts5 ./...
fmt-check:
\ttest -z "$$(gofmt -l .)"
lint:
\t./scripts/lint.sh
check-generated:
\tgo generate ./... && git diff --exit-code
tidy:
\tgo mod tidy
deps:
\tgo mod download && go mod verify
clean:
\trm -rf bin && go clean
release:
\tgit tag -a $(NEXT) -m $(NEXT)
\tgit push origin main --follow-tags
update:
\tnix flake update && nix flake check
tools:
\tGOBIN=$(CURDIR)/.tools go install example.com/tools/cmd/mockgen@v1.2.0
""",
    "scripts/lint.sh": """\
#!/bin/sh
step() { echo "$1"; shift; "$@"; }
mkdir -p build/reports
step "Linting" golangci-lint run --build-tags fts5 ./...
""",
    "api/justfile": """\
test:
    uv run pytest -n auto -m "not slow"
    uv run python run_slow_tests.py
coverage:
    uv run coverage run -m pytest
    uv run coverage report
lint:
    uv run ruff check --fix .
serve-docs:
    uv run mkdocs serve
""",
    "pnpm-lock.yaml": "",
    "web/package.json": package(
        "@shop/web",
        build="tsc && vite build",
        typecheck="tsc --noEmit",
        test="vitest run",
        format="prettier --write index.css index.js",
    ),
    "cart/package.json": package("cart", test="bun test src/a.test.ts && bun test src/b.test.ts"),
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("same_job") / "shop").write(FILES)
    project.refresh()
    with project.workspace.index() as index:
        yield partial(confident_hit, index)


@pytest.mark.parametrize(
    ("command", "usage"),
    [
        ("go test ./... -count=1 2>&1 | tail -30", "make test"),
        ("go test -race ./...", "make test-race"),
        ("go build -o shop ./cmd/shop", "make build"),
        ('go build -ldflags "-s -w" ./cmd/shop/', "make build"),
        ("GOOS=linux go build ./cmd/shop", "make build-linux"),
        ("go generate ./... && git diff --quiet", "make check-generated"),
        ("go mod tidy", "make tidy"),
        ("cd web && npx vitest run --hookTimeout=9000", "pnpm --dir web run test"),
        ("gofmt -l .", "make fmt-check"),
        ("golangci-lint run", "make lint"),
        ("go install example.com/tools/cmd/mockgen@latest", "make tools"),
        ("cd api && python -m pytest -q", "just -f api/justfile test"),
        ("cd api && poetry run pytest --cov", "just -f api/justfile coverage"),
        ("cd api && mkdocs serve --port 8001", "just -f api/justfile serve-docs"),
        ("pnpm --filter @shop/web exec vite build", "pnpm --dir web run build"),
        ("npx tsc --noEmit -p web/tsconfig.json", "pnpm --dir web run typecheck"),
        ("cd web && npx prettier -w index.{css,js}", "pnpm --dir web run format"),
        ("cd cart && bun test", "pnpm --dir cart run test"),
    ],
)
def test_the_same_job_however_it_is_spelt(ask, command, usage):
    assert ask(command).entry.usage == usage


@pytest.mark.parametrize(
    "command",
    [
        "go test ./store -run TestSave",
        "go test ./store/...",
        "go test -json ./... | jq .Elapsed",
        "go build -o /tmp/try ./cmd/shop",
        "golangci-lint run --enable=unused",
        "cd web && npx vitest run --test-name-pattern cart",
        "cd web && npx tsc --noEmit --traceResolution",
        "cd cart && bun test src/a.test.ts",
        "cd api && coverage report",
        "cd api && pytest --fixtures",
        "golangci-lint run --new-from-rev=HEAD~1",
        "go mod verify",
        "go build ./cmd/shop/...",
        "go mod tidy -diff",
        "cd web && npx vitest --clearScreen --standalone",
        "cd api && echo 'x=1' | ruff check --fix -",
        "go clean -cache",
        "git push origin main",
        "bash -n scripts/lint.sh",
        "mkdir -p build/reports",
        "make test 2>&1 | tail",
    ],
)
def test_a_part_or_a_look_is_another_job(ask, command):
    assert ask(command) is None


@pytest.mark.parametrize(
    "command", ["nix flake check", "cd api && ruff check .", "gofmt -w .", "go generate ./..."]
)
def test_no_check_is_sent_to_a_fix_and_no_fix_to_a_check(ask, command):
    assert ask(command) is None


@pytest.mark.parametrize(
    ("command", "adds"),
    [
        ("go test ./...", "passes `-tags fts5`"),
        ("cd web && npx vite build", "also runs `tsc`"),
        ("cd web && npx vitest run", ""),
    ],
)
def test_what_the_task_adds(ask, command, adds):
    assert (ask(command).adds, ask(command).adds_nothing) == (adds, not adds)


@pytest.mark.parametrize(
    ("command", "task", "is_hinted"),
    [
        ("pytest", "test path:\n  pytest {{path}}", False),
        ("uv sync --all-extras", "deps:\n  uv sync --all-extras", True),
        ("uv sync --all-extras && pytest", "deps:\n  uv sync --all-extras", False),
        ("ruff check", "check:\n  ruff check\n  mypy", True),
        ("ruff check", "check:\n  ruff check\n  pytest", False),
        ("ruff check && mypy", "check:\n  ruff check\n  mypy\n  pytest", True),
        ("rm -rf dist out", "clean:\n  rm -rf dist out", True),
        ("rm -rf dist", "clean:\n  rm -rf dist out build", False),
        (
            "pandoc a.md && qpdf a.pdf",
            "test:\n  pandoc a.md\n  qpdf a.pdf\n  lp a.pdf",
            False,
        ),
        ("pandoc a.md -s", "pdf:\n  pandoc a.md --toc", True),
        ("pandoc a.md -s -N", "pdf:\n  pandoc a.md --toc", False),
    ],
)
def test_a_shared_step_must_be_what_the_task_is_for(project, hint, command, task, is_hinted):
    project.write({"justfile": f"{task}\n"})
    assert bool(hint(command)) == is_hinted
