"""What development tools do, and what their flags mean. Hook path.

Model-written from the tools' manuals. A tool that is not listed is judged by its verb.
"""

# Kinds of work.
TEST = "test"
CHECK = "check"  # lints, type checks and format checks: they change nothing
FIX = "fix"  # rewrites sources
BUILD = "build"
GENERATE = "generate"
SETUP = "setup"  # installs dependencies
SERVE = "serve"  # starts or stops something local
SHIP = "ship"  # reaches beyond the checkout, or destroys something
LOOK = "look"
CHORE = "chore"  # copies, removes or makes files on the way
OTHER = "other"

# The words that name each kind, in a subcommand or a task's name. The first that fits holds.
VERBS = {
    LOOK: "describe get info inspect list logs ls ps show status view",
    SHIP: "apply bump commit delete deploy destroy drop migrate promote prune publish purge push"
    " release rollback rsync scp uninstall upload",
    FIX: "autofix fix fmt format reformat tidy update upgrade",
    TEST: "cov cover coverage spec specs test testing tests unit",
    CHECK: "analyse analyze audit check checks lint linter lints static style type typecheck types"
    " typing validate verify vet",
    GENERATE: "codegen gen generate typegen",
    BUILD: "build bundle compile",
    SETUP: "add bootstrap ci dependencies deps download fetch init install setup sync",
    SERVE: "dev down kill pkill preview serve server start stop up",
}

_GO = """tags:features ldflags:tune= gcflags:tune= mod:tune= p:tune= o:output C:directory x:quiet
buildvcs:tune trimpath:tune a:tune"""
_GO_TEST = f"""{_GO} run:select skip:ignore list:list c:no-run cover:coverage coverprofile:coverage=
covermode:tune= coverpkg:tune= bench:bench= fuzz:fuzz= benchtime:tune= benchmem:quiet short:tune
shuffle:tune= update:snapshots junitfile:output packages:path"""
_GOFMT = "w:write l:check d:check s:tune e:quiet local:tune= extra:tune r:select"
_JS_TEST = """t:select testNamePattern:select testPathPattern:select testPathPatterns:select
g:select grep:select project:select changed:some onlyChanged:some findRelatedTests:some shard:select
u:snapshots update:snapshots updateSnapshot:snapshots update-snapshots:snapshots c:config run:quiet
watchAll:watch ui:watch w:watch listTests:list root:directory dir:path headed:watch"""
_CARGO = """p:select package:select test:select bin:select example:select E:select lib:some doc:some
F:features manifest-path:config D:tune= A:tune= W:tune= all:workspace r:release target:variant=
j:jobs lcov:tune html:tune open:tune output-path:output"""
_RUFF = """select:select extend-select:select diff:check fix-only:write unsafe-fixes:tune
n:quiet statistics:list show-settings:list show-files:list add-noqa:variant"""
_TSC = """noEmit:check b:tune build:tune p:config project:config w:watch skipLibCheck:tune
incremental:tune outDir:output showConfig:list listFiles:list listFilesOnly:list
init:variant clean:variant"""
_COMPOSE = """f:config file:config d:tune detach:tune p:project-name= project-directory:directory
v:volumes env-file:tune= profile:variant= build:tune remove-orphans:tune wait:tune"""

# Tools whose operands are the files and folders to work on: the kind of work when no flag says
# otherwise, and their own flags as `flag:meaning`. A meaning that ends in "=" takes a value.
ON_PATHS = {
    "go test": (TEST, _GO_TEST),
    "go build": (BUILD, _GO),
    "go install": (BUILD, _GO),
    "go vet": (CHECK, _GO),
    "go generate": (GENERATE, f"{_GO} run:select"),
    "gofmt": (CHECK, _GOFMT),
    "goimports": (CHECK, _GOFMT),
    "golangci-lint run": (
        CHECK,
        """c:config build-tags:features enable-only:select enable:select E:select no-config:variant
        disable-all:variant new:some n:some new-from-rev:some= new-from-merge-base:some=""",
    ),
    "golangci-lint fmt": (FIX, "c:config d:check diff:check"),
    "staticcheck": (CHECK, "tags:features checks:select"),
    "govulncheck": (CHECK, "tags:features"),
    "pytest": (
        TEST,
        """k:select m:select lf:some last-failed:some co:list collect-only:list cov:coverage
        snapshot-update:snapshots inline-snapshot:snapshots=
        n:jobs numprocesses:jobs c:config p:tune= o:tune= W:tune= r:format s:quiet x:quiet l:quiet
        deselect:ignore dist:tune= pdb:watch fixtures:list markers:list setup-plan:list
        stepwise:some sw:some""",
    ),
    "unittest": (TEST, "k:select s:path p:tune="),
    "ruff check": (CHECK, _RUFF),
    "ruff format": (FIX, _RUFF),
    "black": (FIX, "diff:check l:tune="),
    "isort": (FIX, "diff:check check-only:check c:check"),
    "mypy": (CHECK, "config-file:config p:path strict:tune ignore-missing-imports:tune"),
    "pyright": (CHECK, "p:config project:config outputjson:json"),
    "bandit": (CHECK, "r:tune c:config"),
    "vitest": (TEST, _JS_TEST),
    "jest": (TEST, f"{_JS_TEST} w:jobs"),
    **dict.fromkeys(("mocha", "rstest", "ava"), (TEST, _JS_TEST)),
    "bats": (TEST, "f:select filter-tags:select j:jobs r:tune"),
    "bun test": (TEST, _JS_TEST),
    "playwright test": (TEST, _JS_TEST),
    "node --test": (TEST, "import:tune= test-name-pattern:select"),
    "deno test": (TEST, "filter:select A:tune"),
    "deno fmt": (FIX, ""),
    "tsc": (BUILD, _TSC),
    "eslint": (CHECK, "c:config ext:tune= f:format rule:select print-config:list"),
    "prettier": (CHECK, "w:write c:check l:check list-different:check u:tune"),
    "biome check": (CHECK, "apply:write unsafe:tune only:select changed:some staged:some"),
    "biome lint": (CHECK, "apply:write unsafe:tune only:select changed:some staged:some"),
    "oxfmt": (FIX, ""),
    "shfmt": (CHECK, "w:write d:check l:check i:tune="),
    "clang-format": (CHECK, "i:write n:check dry-run:check"),
    "cargo test": (TEST, _CARGO),
    "cargo bench": (OTHER, _CARGO),
    "cargo build": (BUILD, _CARGO),
    "cargo check": (CHECK, _CARGO),
    "cargo clippy": (CHECK, _CARGO),
    "cargo doc": (BUILD, _CARGO),
    "cargo fmt": (FIX, _CARGO),
    "cargo llvm-cov": (TEST, _CARGO),
    "terraform fmt": (FIX, "recursive:tune diff:quiet chdir:directory"),
    "rspec": (TEST, "e:select t:select"),
    "rubocop": (CHECK, "a:write A:write autocorrect:write only:select"),
    "phpunit": (TEST, "filter:select group:select testsuite:select c:config"),
    "php-cs-fixer fix": (FIX, "dry-run:check diff:quiet"),
    "pint": (FIX, "test:check dirty:some"),
    "dotnet format": (FIX, "verify-no-changes:check"),
    **dict.fromkeys(
        (
            *("flake8", "pylint", "ty check", "pyrefly check", "vulture", "codespell", "typos"),
            *("oxlint", "stylelint", "biome format", "markdownlint", "deno lint", "deno check"),
            *("shellcheck", "yamllint", "hadolint", "actionlint", "phpstan analyse", "phpcs"),
        ),
        (CHECK, "c:config w:write"),
    ),
}
# Tools with other operands, whose flags still need explaining.
ON_OTHERS = {
    "docker build": (BUILD, "f:config file:config t:output tag:output target:variant= push:ship"),
    "docker compose up": (SERVE, _COMPOSE),
    "docker compose down": (SERVE, _COMPOSE),
    "docker compose build": (BUILD, _COMPOSE),
    "docker compose restart": (SERVE, _COMPOSE),
    "docker compose run": (OTHER, f"{_COMPOSE} rm:tune"),
    "docker compose exec": (OTHER, f"{_COMPOSE} T:quiet"),
    "pre-commit run": (CHECK, "a:all-files"),
    "go run": (OTHER, _GO),
    "cargo run": (OTHER, f"{_CARGO} p:variant= bin:variant= example:variant="),
    "vite": (SERVE, "c:config"),
    "vite build": (BUILD, "c:config mode:variant="),
    "uvicorn": (SERVE, "reload:tune"),
    **dict.fromkeys(("coverage report", "coverage html", "coverage xml"), (LOOK, "")),
    **dict.fromkeys(("cover", "pprof"), (LOOK, "")),  # of `go tool`
    "sed": (LOOK, "i:write"),
}
# Other ways to run a tool: its name, and the flags that the spelling implies.
SPELLINGS = {
    "go fmt": "gofmt -w",
    "gofumpt": "gofmt",
    "gotestsum": "go test",
    "py.test": "pytest",
    "unittest discover": "unittest",
    "ruff": "ruff check",
    "basedpyright": "pyright",
    "vitest run": "vitest --run",
    "rstest run": "rstest",
    "vitest watch": "vitest --watch",
    "vite dev": "vite",
    "vue-tsc": "tsc",
    "tsgo": "tsc",
    "biome ci": "biome check",
    "markdownlint-cli2": "markdownlint",
    "cargo nextest run": "cargo test",
    "cargo llvm-cov nextest": "cargo llvm-cov",
    "cargo llvm-cov test": "cargo llvm-cov",
    "pest": "phpunit",
    "phpstan": "phpstan analyse",
    "docker buildx build": "docker build",
}

# What a flag means for whether two commands are one job.
SHOWS = "shows"  # it changes only what is printed
TUNES = "tunes"  # the same job, done a little otherwise
NEEDS = "needs"  # whoever types it wants it, so a task must have it too
NARROWS = "narrows"  # it picks a part of the work
DIFFERS = "differs"  # with it, it is another job
SPECIAL = "special"  # it sets the mode, the folder or an operand

# The same in most tools. As above, "=" marks one that takes a value.
FLAGS = {
    SHOWS: """bail color colour colors count= cov-report= disable-warnings durations= exitfirst
    failfast format= json log-level= loglevel= max-diagnostics= maxfail= message-format= no-color
    no-fail-fast no-header no-progress nocapture out-format= output-format= pretty progress q quiet
    reporter= show-output silent tb= v verbose y yes""",
    TUNES: """all-extras all-features all-targets cache ci exclude= force frozen frozen-lockfile
    host ignore= jobs= locked max-warnings= maxWorkers= no-cache no-cov no-coverage output=
    parallel= passWithNoTests port= runInBand timeout= tune workers= workspace""",
    NEEDS: "GOARCH= GOOS= coverage features= race release",
    NARROWS: "filter= grep= only= select= some tests=",
    DIFFERS: """all-files bench dry-run fuzz list no-run project-name= ship snapshots variant=
    volumes watch""",
    SPECIAL: "check config= directory= fix in-place path= write",
}

# Parts of a flag that the table lacks, which say that it picks some of the work or asks about it.
PICKING_OR_ASKING = """changed clear debug dump explain filter grep inspect list match only pattern
print profil since trace"""
# And parts that say it only changes what is printed, or how the work is spread or limited.
SHOWING_OR_TUNING = """bail cache color concurren cover error exit fail format ignore isolat issues
log max no- output parallel pool quiet report retr silent strict summary thread timeout verbos warn
worker"""

# Folders that stand for their whole project: to its tests, and to any other tool.
TEST_ROOTS = ("__tests__", "spec", "src", "test", "tests")
SOURCE_ROOTS = ("app", "lib", "source", "src")
LISTING_FLAGS = ("list", "scan", "show", "status")  # of a tool that the tables lack
INSTALLERS = ("apt", "apt-get", "brew", "rustup")  # whose `update` rewrites no source
CHORES = ("chmod", "cp", "ln", "mkdir", "mktemp", "mv", "rm", "rmdir", "touch")
