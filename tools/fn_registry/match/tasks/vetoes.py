"""What stops a command from being sent to a task or a shell function. Hook path.

An example is a typed command and `NAME: STEPS`. That is a Make target, unless NAME is `function` or
`script`: then it is one of those, which the command matcher has found by shared words.
"""

from __future__ import annotations

from fn_registry.match.veto import Veto, first
from fn_registry.shell import folders, jobs, programs, tools
from fn_registry.shell.tools import CHECK, CHORE, FIX, LOOK, SETUP, SHIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.match.tasks.fit import Fit
    from fn_registry.match.tasks.pairing import Pairing

_RARER_WORK = (tools.GENERATE, tools.SERVE, SHIP, tools.OTHER)
_MAX_THIN_STEPS = {"task": 4, "script": 1}


class Referral:
    """Typed jobs, and the steps of a function in shell that they may be sent to."""

    def __init__(
        self, typed: list[jobs.Job], steps: list[jobs.Job], kind: str, has_card: bool
    ) -> None:
        self.typed, self.steps, self.kind, self.has_card = typed, steps, kind, has_card
        self.done = typed  # those that the function would be named for
        self.waits_alike = False  # both repeat a step until it succeeds

    @property
    def does(self) -> set[str]:
        return {step.kind for step in self.steps if step.tool != "mkdir"}

    @property
    def wanted(self) -> set[str]:
        return {job.kind for job in self.done}


def _is_other_mode(pair: Pairing) -> bool:
    # A project may set `noEmit` in its settings, and then only the task's name tells.
    is_told_by_name = pair.step.tool == "tsc" and pair.typed.kind in pair.name.kinds
    return pair.typed.kind != pair.step.kind and not is_told_by_name


def _fails_on_change(pair: Pairing) -> bool:
    writes = pair.typed.kind in (FIX, tools.GENERATE)
    return writes and pair.step.is_compared and not pair.typed.is_compared


def _special_outputs(job: jobs.Job) -> set[str]:
    shown = (pair for pair in job.flags.items() if jobs.role_of(pair[0]) == tools.SHOWS)
    is_scratch = job.kind == tools.BUILD and folders.is_scratch(job.flags.get("output", ""))
    return {"json" for pair in shown if "json" in pair} | ({"scratch"} if is_scratch else set())


def _requests(calls: list[jobs.Job]) -> Iterator[tuple[str, str, bool] | None]:
    """The method, the last name in the path, and whether an id follows that; None if unknown."""
    for job in calls:
        if method := job.method:
            path = job.flags.get("paginate") or "".join(job.operands[1:2])
            parts = path.partition("?")[0].strip("/").split("/")
            names = [part for part in parts if part.replace("-", "").replace("_", "").isalpha()]
            is_known = names and "$" not in method
            yield (method, names[-1], parts[-1] != names[-1]) if is_known else None


def _is_other_request(case: Referral) -> bool:
    """Calls of one API share most of their words, whatever they ask for."""
    wanted, made = set(_requests(case.typed)), set(_requests(case.steps))
    return bool(wanted and made) and None not in wanted | made and wanted.isdisjoint(made)


def _is_first_look(case: Referral) -> bool:
    """Whether all that the two share is a look, from which the function goes on.

    What else was typed does not count: `git push; gh run list` lists no more than `gh run list`.
    """
    steps = [step for step in case.steps if not _only_shapes_output(step)]
    looking = {step.tool for step in steps if step.kind == LOOK}
    acting = {step.tool for step in steps if step.kind != LOOK}
    shared = [
        job
        for job in case.typed
        if job.tool in acting or (job.kind == LOOK and job.tool in looking)
    ]
    if not shared or any(job.kind != LOOK for job in shared):
        return False
    if acting:
        return not _acts_otherwise(case)
    if case.waits_alike:
        return False
    # Git and the shell's own tools have many ways to ask one thing, and mostly prepare a question.
    asked = [_question(step) for step in steps if step.tool not in (*programs.LOOKING, "git")]
    typed = set(map(_question, shared)).intersection(asked)
    return bool(typed) and asked[-1] not in typed and 2 * len(typed) <= len(set(asked))


def _only_shapes_output(job: jobs.Job) -> bool:
    return job.tool in (*programs.FILTERS, *programs.PREPARING) and job.kind != FIX


def _acts_otherwise(case: Referral) -> bool:
    """Whether what the function goes on to do may have been typed with another tool."""
    acts = (job for job in case.typed if job.kind != LOOK and job.tool not in programs.INTERPRETERS)
    return any(job.is_fed or job.kind in case.does for job in acts)


def _question(job: jobs.Job) -> tuple[str, ...]:
    return job.tool, *job.subcommands[: 1 if job.method else None]


def _gets_ready(job: jobs.Job) -> bool:
    acts = job.tool in programs.CHANGING_FLAGS and job.kind != LOOK  # `find -delete`
    return job.tool in programs.PREPARING or (job.tool in programs.LOOKING and not acts)


def _was_compared_by_steps(case: Referral) -> bool:
    """Whether the task matcher has seen enough to be believed: few steps, or well-known tools."""
    main = [step for step in case.steps if step.kind not in (CHORE, LOOK)] or case.steps
    acting = [job for job in case.typed if job.kind not in (CHORE, LOOK)]
    is_daily = case.wanted.isdisjoint(_RARER_WORK) and sum(job.kind == SETUP for job in acting) < 2
    is_commonplace = len(acting) == 1 and acting[0].tool in ("docker", "git")
    is_well_known = (is_daily or is_commonplace) and not case.has_card
    limit = _MAX_THIN_STEPS.get(case.kind)  # a shell function's steps were not compared
    return limit is not None and (is_well_known or len(main) <= limit)


def _needs_no_task(job: jobs.Job, fit: Fit) -> bool:
    if job.kind == SETUP:
        return not job.flags and len(job.operands) < 2
    return bool(fit.used) and (job.tool in (*programs.INTERPRETERS, "go run") or "/" in job.tool)


# Between a typed job and one step. The task may still have another step that is the job.
FOR_STEPS = (
    Veto(
        "other_mode",
        "the task runs the tool in another mode",
        _is_other_mode,
        stops=[("gofmt -w .", "fmt: gofmt -l ."), ("npx tsc --noEmit", "build: tsc")],
        spares=[("prettier -c .", "fmt: prettier --check ."), ("tsc --noEmit", "typecheck: tsc")],
    ),
    Veto(
        "other_scope",
        "the task works on something else",
        lambda pair: pair.scope == "other scope",
        stops=[("pandoc a.md", "pdf: pandoc b.md"), ("pytest", "test-db: pytest tests/db")],
        spares=[("pandoc ./a.md", "pdf: pandoc a.md"), ("pytest", "test: pytest tests")],
    ),
    Veto(
        "fails_on_change",
        "the task fails if it changes anything, so it is a check",
        _fails_on_change,
        stops=[("go generate ./...", "gen: go generate ./... && git diff --exit-code")],
        spares=[("gofmt -w . && git diff --quiet", "fmt: gofmt -w . && git diff --exit-code")],
    ),
    Veto(
        "other_output",
        "the command wants JSON or a throwaway build, and the task gives none",
        lambda pair: _special_outputs(pair.typed) - _special_outputs(pair.step),
        stops=[("go test -json", "test: go test"), ("go build -o /tmp/a", "build: go build")],
        spares=[("go test -v", "test: go test -json"), ("go build -o a", "build: go build")],
    ),
    Veto(
        "typed_flag",
        "the task lacks a typed flag that changes the job",
        lambda pair: "typed flag" in pair.typed_flags,
        stops=[("go test -race", "test: go test"), ("pytest -k cart", "test: pytest")],
        spares=[("go test -count=1", "test: go test"), ("pytest -m 'not slow'", "test: pytest")],
    ),
    Veto(
        "added_flag",
        "the task has a flag that makes it another job",
        lambda pair: "added flag" in pair.added_flags,
        stops=[("jest", "test: jest --watch")],
        spares=[("jest", "test: jest --coverage")],
    ),
)

_ACTS = Veto(
    "acts",
    "the command only looks, and the function goes on to act",
    lambda case: case.wanted == {LOOK} and case.does - {LOOK},
    stops=[("docker ps", "function: podman-compose up")],
    spares=[("docker ps", "function: mkdir out; docker ps | jq .")],
)
_WRITES = Veto(
    "writes",
    "the command only reads, and the function writes",
    lambda case: case.wanted <= {LOOK, CHECK, tools.TEST} and case.does & {FIX, SHIP},
    stops=[("ruff check", "lint: ruff check; ruff format"), ("pytest", "function: git push")],
    spares=[("ruff check", "lint: ruff check; mypy")],
)

# For a task that has a typed job as a step. The next best task may still be named.
FOR_TASKS = (
    Veto(
        "ships",
        "the task also pushes, publishes or destroys",
        lambda fit: SHIP in fit.does and all(job.kind != SHIP for job in fit.typed),
        stops=[("go build", "build: go build; git push")],
        spares=[("go build && git push", "build: go build; git push")],
    ),
    _ACTS,
    _WRITES,
)

# For the task that would be named. No lesser task takes its place.
FOR_THE_BEST = (
    Veto(
        "nothing_to_gain",
        "the task adds nothing to a plain install, or to the project's own script",
        lambda fit: all(_needs_no_task(job, fit) for job in fit.done) and not fit.adds(),
        stops=[("uv sync", "install: uv sync")],
        spares=[("uv sync", "install: uv sync --all-extras")],
    ),
)

# For a function that only shares words with the command.
FOR_SHARED_WORDS = (
    Veto(
        "other_request",
        "it asks the API for something else",
        _is_other_request,
        stops=[("gh api repos/a/b/pulls", "function: gh api repos/a/b/releases")],
        spares=[("gh api repos/a/b/pulls", "function: gh api repos/c/d/pulls")],
    ),
    _ACTS,
    _WRITES,
    Veto(
        "first_look",
        "the command only lists or views what the function starts from",
        _is_first_look,
        stops=[
            ("gh run list --json name,status", "function: gh run list; gh run view 1 --log"),
            ("git push; kubectl get pods", "function: kubectl get pods; kubectl logs web"),
            ("npm test; lsof -ti :80", "function: lsof -ti :80; kill 1"),
        ],
        spares=[
            ("gh run list; gh run view 2", "function: gh run list; gh run view 1 --log"),
            ("gh run list", "function: git branch; gh run list | jq ."),
            ("lsof -ti :80 | xargs pkill", "function: lsof -ti :80; kill 1"),
        ],
    ),
    Veto(
        "only_checks",
        "the command fixes, and the function only checks",
        lambda case: case.wanted - {LOOK} == {FIX} and case.does & {CHECK, FIX} == {CHECK},
        stops=[("ruff format", "function: ruff format --check")],
        spares=[("ruff format", "function: ruff check; ruff format")],
    ),
    Veto(
        "gets_ready",
        "the command only gets ready for something",
        lambda case: case.wanted != {LOOK} and all(map(_gets_ready, case.typed)),
        stops=[("mkdir -p out", "function: mkdir -p out; pandoc a.md")],
        spares=[("find . -name a -delete", "function: find . -name a -delete")],
    ),
    Veto(
        "other_steps",
        "it is made of other jobs than these",
        _was_compared_by_steps,
        stops=[("pandoc a.md", "script: pandoc b.md"), ("docker start db", "script: a; b")],
        spares=[("pandoc a.md", "script: pandoc b.md; qpdf b.pdf"), ("pytest", "function: a; b")],
    ),
)

VETOES = tuple(dict.fromkeys((*FOR_STEPS, *FOR_TASKS, *FOR_THE_BEST, *FOR_SHARED_WORDS)))


def objection(
    typed: list[jobs.Job], steps: list[jobs.Job], kind: str, has_card: bool, both_poll: bool = False
) -> str:
    """Why shared words are not enough to send these jobs to a function in shell, or ""."""
    if not typed or not steps:
        return ""
    case = Referral(typed, steps, kind, has_card)
    case.waits_alike = both_poll
    return str(first(FOR_SHARED_WORDS, case) or "")
